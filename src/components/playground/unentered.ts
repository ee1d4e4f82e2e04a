// What a reader has typed into the launch's form and not entered, so that a reload does not lose it.

const KEY = 'break-even:unentered';

function all(): Record<string, string | undefined> {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? '{}') as Record<string, string>;
  } catch {
    return {};
  }
}

function store(texts: Record<string, string | undefined>): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(texts));
  } catch {
    // The text is still in its field.
  }
}

export const unentered = {
  load: (field: string): string | undefined => all()[field],
  save: (field: string, text: string | undefined): void => store({ ...all(), [field]: text }),
  /** For when other work is opened. */
  clear: (): void => store({}),
};
