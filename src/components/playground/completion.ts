// The editor's completion of CUDA's names.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { keymap } from '@codemirror/view';
import { completionsOf, CUDA_NAMES } from '../../playground/cuda-names.ts';

function complete({ state, pos }: CompletionContext): CompletionResult | null {
  const { word, names } = completionsOf(state.sliceDoc(state.doc.lineAt(pos).from, pos));
  // Enter after a whole name must start a new line.
  if (names.length === 0 || names.includes(word)) return null;
  const options = names.map((label) => ({ label, detail: CUDA_NAMES[label] }));
  return { from: pos - word.length, options, filter: false };
}

export const cudaCompletion = [
  autocompletion({ override: [complete], icons: false }),
  // With no list open, Tab still leaves the editor.
  keymap.of([{ key: 'Tab', run: acceptCompletion }]),
];
