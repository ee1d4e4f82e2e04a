// How messages name threads and memory, in each language's own words.
import { counted, quote } from '../../runtime/faults.ts';
import type { Thread } from '../fault.ts';
import type { Kernel, Variable } from '../ir/ir.ts';

import type { Allocation } from './allocations.ts';

export type Language = Kernel['language'];

export const blockWord = (language: Language): string =>
  language === 'cuda' ? 'block' : 'workgroup';

export function threadName(language: Language, { group, index }: Thread): string {
  return `thread ${index} of ${blockWord(language)} ${group}`;
}

/** By what the host knows it as. */
export function nameOf({ declared: { name, span }, bytes, isContainers }: Allocation): string {
  const by = isContainers ? ' that a container' : '';
  return name ? quote(name) : `the ${counted(bytes, 'byte')}${by} allocated on line ${span.line}`;
}

/** Such as “count”, element 5 of “x”, or element [2][3] of “tile”. */
export function elementName({ name, element, shape }: Variable, offset: number): string {
  let index = Math.floor(offset / element.bytes);
  if (shape.length === 0 && index === 0) return quote(name);
  if (shape.length < 2 || index < 0) return `element ${index} of ${quote(name)}`;
  let inner = '';
  for (const length of shape.slice(1).reverse()) {
    inner = `[${index % length}]${inner}`;
    index = Math.floor(index / length);
  }
  return `element [${index}]${inner} of ${quote(name)}`;
}

export const maskText = (mask: number): string => `0x${(mask >>> 0).toString(16).padStart(8, '0')}`;
