// Underlines each fault in the editor, from its column.
import { StateEffect, StateField, type Range, type Text } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import type { Fault } from '../../simulator/fault.ts';

export type Underlined = Pick<Fault, 'line' | 'column' | 'message'>;

/** The word or sign at a column, or the last one if the column is past the end. With no column, all the code. */
export function extentIn(text: string, column?: number): { from: number; to: number } {
  const end = text.trimEnd().length;
  if (column === undefined) return { from: text.length - text.trimStart().length, to: end };
  const from = Math.max(0, Math.min(column, end) - 1);
  const token = /^\s*(\w+|.)/u.exec(text.slice(from))?.[0] ?? '';
  return { from, to: from + token.length };
}

function marksFor({ line, column, message }: Underlined, doc: Text): Range<Decoration>[] {
  if (line < 1 || line > doc.lines) return [];
  const { text, from: start } = doc.line(line);
  const { from, to } = extentIn(text, column);
  const mark = Decoration.mark({ class: 'be-underlined', attributes: { title: message } });
  return from < to ? [mark.range(start + from, start + to)] : [];
}

export const underline = StateEffect.define<readonly Underlined[]>();

export const underlines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, state }) {
    const faults = effects.find((each) => each.is(underline))?.value;
    if (!faults) return marks.map(changes);
    return Decoration.set(
      faults.flatMap((fault) => marksFor(fault, state.doc)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
