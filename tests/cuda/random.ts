// Seeded random CUDA that C++ defines, given that signed integers wrap: mixed types, side effects where
// they are sequenced, every kind of control flow, pointers, and barriers after early returns.
import { randomFor } from '../fuzz/random.ts';

const VARIABLES = ['i', 'u', 'c', 'uc', 'h', 'b', 'pair.first', 'pair.second'];
const TYPES = [
  'int',
  'unsigned',
  'signed char',
  'unsigned char',
  'short',
  'unsigned short',
  'bool',
];
const LITERALS = [
  '0',
  '1',
  '-1',
  '3u',
  '31',
  '255',
  '-128',
  '0x7fffffff',
  '0x80000000',
  '0xffffffffu',
  "'a'",
  'true',
  '017',
];

export const PRELUDE = `struct Pair { short first; unsigned second; };
__device__ int bump(int& x, unsigned char by) { if (by & 1) return x; x += by; return x ^ by; }
__device__ unsigned fold(const unsigned* p, int n) { unsigned s = 0; while (n--) s = 3 * s + *p++; return s; }
`;

export function randomCuda(seed) {
  const random = randomFor(7, seed);
  const pick = (...options) => random.pick(options)();
  const one = (words) => random.pick(words.split(' '));
  let names = 0;

  function pure(depth) {
    const inner = () => pure(depth - 1);
    if (depth <= 0)
      return pick(
        ...[0, 1, 2].map(() => () => random.pick(VARIABLES)),
        () => random.pick(LITERALS),
        () => `list[${random.below(4)}]`,
        () => '*p',
        () => 'threadIdx.x',
      );
    return pick(
      () => `(${inner()} ${one('+ - * & | ^ < > <= >= == != && ||')} ${inner()})`,
      // With no brackets, so that precedence counts.
      () =>
        `(${inner()} ${one('+ - * & | ^ < == &&')} ${pure(0)} ${one('+ - * & | ^ >= != ||')} ${inner()})`,
      () => `(${inner()} ${one('/ %')} (${one('2 -9 2u')} + (${inner()} & 7)))`,
      () => `(${inner()} ${one('<< >>')} (${inner()} & 31))`,
      () => `(${one('- ~ ! +')} ${inner()})`,
      () => `(${random.pick(TYPES)})${inner()}`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
      () => `(int)((${inner()} & 1023) * 0.25f - 100)`,
      () => `in[${inner()} & 31]`,
      () => `fold(list + 1, ${inner()} & 3)`,
    );
  }

  /** Its only side effects are sequenced, and none changes what its neighbours read. */
  function effect(depth) {
    const inner = () => (depth > 0 ? effect(depth - 1) : pure(1));
    const target = () =>
      pick(
        () => random.pick(VARIABLES),
        () => `list[${pure(0)} & 3]`,
        () => '*p',
      );
    return pick(
      () => `(${target()} ${one('= += -= *= ^= &= |=')} ${pure(2)})`,
      () => `(${target()} ${one('<<= >>=')} ${random.below(9)})`,
      () =>
        pick(
          () => `${one('i u c uc h')}${one('++ --')}`,
          () => `${one('++ --')}${one('i u c uc h')}`,
        ),
      () => `(${inner()} ${one('&& || ,')} ${inner()})`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
      () => `(list[uc++ & 3] ${one('= +=')} i--)`,
      () => `(u ${one('= ^= +=')} bump(i, ${one('c uc h')}))`,
      () => `!(p = ${pure(0)} ? list + (${pure(0)} & 3) : &spare)`,
    );
  }

  function block(depth, exits) {
    const inner = (more = []) => block(depth - 1, [...exits, ...more]);
    const name = `k${names++}`;
    const loop = ['break;', 'continue;'];
    const simple = [
      () => `${effect(1)};`,
      () => `${effect(0)};`,
      () => `{ ${random.pick(TYPES)} i = u; h += i; }`,
      () => `if (${pure(1)} & 4) { ${random.pick(exits)} }`,
    ];
    const compound = [
      () => `if (${effect(1)}) { ${inner()} } else if (${pure(1)}) { ${inner()} }`,
      () =>
        `switch (${pure(1)} & 3) { case 0: ${inner()} case 3: { ${inner(['break;'])} } break; default: ${inner()} }`,
      () =>
        `for (int ${name} = ${pure(0)} & 3; ${effect(0)}, ${name} < 3; ${name}++, u += 7) { ${inner(loop)} }`,
      () => `{ int ${name} = 3; while (${name}-- > (${pure(0)} & 1)) { ${inner(loop)} } }`,
      () =>
        `{ int ${name} = 0; do { ${inner(loop)} } while (++${name} < 2 || (${name} < 4 && ${effect(0)})); }`,
    ];
    return Array.from({ length: 1 + random.below(2) }, () =>
      pick(...(depth > 0 && random.below(3) ? compound : simple)),
    ).join('\n');
  }

  const name = `random${seed}`;
  const leave = ['out[t] = u; return;'];
  const exchange = `for (int turn = 0; turn < 2; turn++) { board[t] = u; __syncthreads(); i ^= board[${pure(0)} & 15]; __syncthreads(); ${block(1, leave)} }`;
  const source = `__global__ void ${name}(const int* in, unsigned* out) {
    __shared__ unsigned board[16];
    const int t = threadIdx.x;
    int i = in[t] * 0x01f35a7b; unsigned u = in[t + 16] << 24 | t; signed char c = in[t]; unsigned char uc = in[31 - t]; short h = i; bool b = t & 1;
    unsigned list[4] = {u, 5}, spare = 9, *p = &list[1];
    Pair pair = {h, 1u << t};
    ${seed % 4 === 0 ? 'board[t] = t; __syncthreads();' : ''}
    ${block(2, leave)}
    ${seed % 4 === 0 ? exchange : block(1, leave)}
    out[t] = ${VARIABLES.map((each, k) => `${each} * ${2 * k + 3}u`).join(' + ')} + fold(list, 4) + spare;
  }\n`;
  const buffers = {
    in: { type: 'i32', length: 32, fill: 'random' },
    [`out${seed}`]: { type: 'u32', length: 16 },
  };
  return {
    name,
    source,
    launch: {
      format: 1,
      buffers,
      passes: [{ entry: name, grid: [1], block: [16], args: { out: `out${seed}` } }],
    },
  };
}
