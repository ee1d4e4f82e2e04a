// Which draft a tab is working on. A history entry remembers its own, which may be newer than its address.
// On a busy machine, Chrome can reload an entry without its latest state, so the tab's storage has a copy.

const KEY = 'break-even:tab-draft';

export const draftInHistory = (): string | undefined =>
  (history.state as { draft?: string } | null)?.draft;

export function setDraftInHistory(draft: string | undefined): void {
  history.replaceState({ ...(history.state as object | null), draft }, '');
  try {
    sessionStorage.setItem(KEY, draft ?? '');
  } catch {
    // The history entry still has it.
  }
}

export function draftBeforeReload(): string | undefined {
  try {
    return sessionStorage.getItem(KEY) || draftInHistory();
  } catch {
    return draftInHistory();
  }
}
