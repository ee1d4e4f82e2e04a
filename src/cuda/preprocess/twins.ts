// `__CUDA_ARCH__` is defined only for the device, so a file that mentions it is preprocessed for each side.
// Both sides must agree on the types and the kernels, so one text is parsed, and each function's body that
// differs carries its twin from the other.
import { lacking } from '../syntax/cursor.ts';
import type { Token } from './tokens.ts';

const BEFORE_BODY = new Set([')', ']', 'const', 'noexcept', 'mutable', 'override', '__device__']);

/** One side's text. A token is known by where it stands and what it says, and by how many like it came before. */
class Text {
  readonly tokens: Token[];
  /** Where the body of each function or lambda starts and ends. */
  readonly bodies = new Map<string, { start: number; end: number }>();
  /** What is in no body. */
  readonly outer = new Map<string, Token>();

  constructor(tokens: readonly Token[]) {
    this.tokens = [...tokens];
    const counts = new Map<string, number>();
    const open: { start: number; id?: string }[] = [];
    let depth = 0;
    let hasArrow = false;
    let isInBounds = false;
    for (const [at, token] of tokens.entries()) {
      const { file, line, column, text } = token;
      const before = tokens[at - 1]?.text;
      const place = `${file} ${line} ${column} ${text}`;
      counts.set(place, (counts.get(place) ?? 0) + 1);
      const id = `${place} ${counts.get(place)}`;
      // They are nothing to the host.
      isInBounds = text === '__launch_bounds__' || (isInBounds && before !== ')');
      if (depth === 0 && !isInBounds) this.outer.set(id, token);
      if (text === '{') {
        const isBody = BEFORE_BODY.has(before) || before === '}' || hasArrow;
        open.push({ start: at, id: isBody ? id : undefined });
        depth += Number(isBody);
      }
      const closed = text === '}' ? open.pop() : undefined;
      if (closed?.id) this.bodies.set(closed.id, { start: closed.start, end: at + 1 });
      if (closed?.id) depth--;
      hasArrow = (hasArrow || (text === '->' && BEFORE_BODY.has(before))) && !'{;'.includes(text);
    }
  }

  without(other: Text): Token[] {
    return [...this.outer].flatMap(([id, token]) => (other.outer.has(id) ? [] : token));
  }
}

export function withTwins(deviceTokens: readonly Token[], hostTokens: readonly Token[]): Token[] {
  const device = new Text(deviceTokens);
  const host = new Text(hostTokens);
  // A lambda's body ends before that of the function around it, which so takes it with its twin.
  for (const [id, own] of device.bodies) {
    const other = host.bodies.get(id);
    if (!other) continue;
    const onDevice = device.tokens.slice(own.start, own.end);
    const onHost = host.tokens.slice(other.start, other.end);
    if (
      onDevice.length === onHost.length &&
      onDevice.every(({ text }, i) => text === onHost[i].text)
    )
      continue;
    device.tokens[own.start] = { ...onDevice[0], twin: { isDevice: false, tokens: onHost } };
    host.tokens[other.start] = { ...onHost[0], twin: { isDevice: true, tokens: onDevice } };
  }
  const hostOnly = host.without(device);
  const has = (word: string): boolean => hostOnly.some(({ text }) => text === word);
  // What stands in for a function on older GPUs is nothing to the host.
  if (hostOnly.length === 0 || ((has('__device__') || has('__global__')) && !has('__host__')))
    return device.tokens;
  if (device.without(host).length === 0) return host.tokens;
  throw lacking(
    hostOnly[0],
    'declarations that __CUDA_ARCH__ changes. Test it only within a function',
  );
}
