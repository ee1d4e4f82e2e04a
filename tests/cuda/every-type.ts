// Seeded random CUDA that uses every type, and whose every bit C++ defines: no signed integer overflows,
// no divisor is zero, and each side effect is sequenced. An expression is { text, type }.
import { readFileSync } from 'node:fs';
import { randomFor } from '../fuzz/random.ts';

export const EVERY_TYPE = readFileSync('tests/cuda/every-type.cuh', 'utf8');

const integer = (name, bits, isSigned) => ({ name, bits, isSigned });
const BOOL = integer('bool', 1, false);
const CHAR = integer('char', 8, true);
const I8 = integer('signed char', 8, true);
const U8 = integer('unsigned char', 8, false);
const I16 = integer('short', 16, true);
const U16 = integer('unsigned short', 16, false);
const I32 = integer('int', 32, true);
const U32 = integer('unsigned', 32, false);
const I64 = integer('long long', 64, true);
const U64 = integer('u64', 64, false);
const LONG = integer('long', 64, true);
const SIZE = integer('size_t', 64, false);
const F32 = { name: 'float', isFloat: true };
const F64 = { name: 'double', isFloat: true };
const INTEGERS = [BOOL, CHAR, I8, U8, I16, U16, I32, U32, I64, U64, LONG, SIZE];
const NUMBERS = [...INTEGERS, F32, F64, F32, F64];
/** C++ knows these as classes, which mix with nothing else. */
const HALVES = [
  { name: 'half', variable: 'h', from: '__float2half', to: '__half2float' },
  { name: 'bf16', variable: 'bf', from: '__float2bfloat16', to: '__bfloat162float' },
];

// prettier-ignore
const VARIABLES = {
  b: BOOL, c: I8, uc: U8, s: I16, us: U16, i: I32, u: U32, l: I64, ul: U64, z: SIZE, f: F32, d: F64,
  'r.tag': CHAR, 'r.mass': F64, 'r.count': I16, 'r.inner.weight': F32, 'r.flag': BOOL, 'r.big': I64,
  'at->count': I16, 'at->mass': F64, '(*at).big': I64, alias: U16, 'word.whole': U64, 'word.halves[1]': U32, 'word.bytes[2]': I8,
};
// prettier-ignore
const LITERALS = {
  0: I32, 1: I32, '(-1)': I32, '3u': U32, 255: I32, '(-128)': I32, '0x7fffffff': I32, '0x80000000': U32,
  2147483648: LONG, '0xffffffffu': U32, '0x100000000': LONG, '(-5LL)': I64, '0x7fffffffffffffffLL': I64,
  '0x8000000000000000': SIZE, '9007199254740993ull': U64, '16777217L': LONG, "'\\377'": CHAR, true: BOOL,
  '017': I32, '0b101': I32, '(+GREEN)': I32, 'sizeof(Record)': SIZE, 'alignof(Inner)': SIZE,
  '0.1f': F32, '(-2.5f)': F32, '1e-40f': F32, '3e38f': F32, '65520.f': F32, '(-0.0f)': F32,
  '0.1': F64, '1e-310': F64, '(-1e300)': F64, '0x1.000001p0': F64, '4294967295.5': F64,
};

const promoted = (type) => (type.bits < 32 ? I32 : type);

/** The usual arithmetic conversions, as far as width and sign go. */
function commonOf(a, b) {
  if (a.isFloat || b.isFloat) return a === F64 || b === F64 ? F64 : F32;
  const rank = (type) => promoted(type).bits + Number(!promoted(type).isSigned);
  return promoted(rank(a) >= rank(b) ? a : b);
}

/** So small that two of them can be added, or with `*` multiplied, in a type. */
function shrunk({ text, type }, operator, within) {
  if (within.isFloat || !within.isSigned) return text;
  const room = operator === '*' ? within.bits / 2 - 1 : within.bits - 2;
  if (type.bits <= room) return text;
  if (operator !== '*') return `(${text} / 4)`;
  return `(${text} % ${within.bits === 32 ? 30011 : 2000000011})`;
}

/** So that it fits, if it is a float that becomes an integer. */
function fitted({ text, type }, to) {
  if (!type.isFloat || to.isFloat || to === BOOL) return text;
  const end = 2 ** (to.bits - Number(to.isSigned));
  return `within(${text}, ${to.isSigned ? `-${end}.0` : -1}, ${end}.0)`;
}

function expressionsFor(random) {
  const pick = (...options) => random.pick(options)();
  const one = (words) => random.pick(words.split(' '));
  const entryOf = (table) => {
    const [text, type] = random.pick(Object.entries(table));
    return { text, type };
  };
  const index = (depth, mask) => `(${whole(depth - 1).text} & ${mask})`;

  function place(depth) {
    if (depth <= 0 || random.below(3)) return entryOf(VARIABLES);
    const cast = random.pick([I8, U8, I16, U16, I32, U32, I64, U64]);
    return pick(
      () => ({ text: `list[${index(depth, 3)}]`, type: I16 }),
      () => ({ text: `grid[${index(depth, 1)}][${index(depth, 3)} % 3]`, type: F64 }),
      () => ({ text: `records[${index(depth, 1)}].inner.bytes[${random.below(3)}]`, type: U8 }),
      () => ({ text: `at->pair[${index(depth, 1)}]`, type: U16 }),
      () => ({ text: '(*p)', type: I16 }),
      () => ({ text: `((${cast.name}*)raw)[${index(depth, 128 / cast.bits - 1)}]`, type: cast }),
      () => ({ text: `(*(${cast.name}*)(own + ${index(depth, 8)}))`, type: cast }),
    );
  }

  function converted(value, type) {
    const text = fitted(value, type);
    const casts = [`((${type.name})${text})`, `static_cast<${type.name}>(${text})`];
    return { text: random.pick(casts), type };
  }

  function whole(depth) {
    const value = pure(depth);
    return value.type.isFloat ? converted(value, random.pick(INTEGERS)) : value;
  }

  function divisor(depth, within) {
    const { text, type } = whole(depth - 1);
    const isAny = !commonOf(type, within).isSigned;
    return isAny ? { text: `(${text} | 1)`, type } : small(text);
  }
  const small = (text) => ({ text: `(${one('2 -9')} + (int)(${text} & 7))`, type: I32 });

  function half(depth, kind) {
    const inner = () => half(depth - 1, kind);
    if (depth <= 0) return kind.variable;
    return pick(
      () => `(${inner()} ${one('+ - * /')} ${inner()})`,
      () => `(-${inner()})`,
      () => `${kind.from}(${converted(pure(depth - 1), F32).text})`,
      () =>
        `${kind.name}(${converted(pure(depth - 1), random.pick([I16, I32, U32, I64, F32, F64])).text})`,
      () => `(${pure(0).text} ? ${inner()} : ${inner()})`,
    );
  }

  function arithmetic(a, operator, b) {
    const type = commonOf(a.type, b.type);
    return {
      text: `(${shrunk(a, operator, type)} ${operator} ${shrunk(b, operator, type)})`,
      type,
    };
  }

  const plain = (a, operator, b, type = commonOf(a.type, b.type)) => ({
    text: `(${a.text} ${operator} ${b.text})`,
    type,
  });

  function pure(depth) {
    if (depth <= 0) return random.below(4) ? place(0) : entryOf(LITERALS);
    const any = () => pure(depth - 1);
    const int = () => whole(depth - 1);
    const real = () => converted(any(), random.pick([F32, F64]));
    const kind = random.pick(HALVES);
    return pick(
      () => place(depth),
      () => arithmetic(any(), one('+ - *'), any()),
      () => arithmetic(int(), one('+ - *'), int()),
      () => plain(real(), one('+ - * /'), any()),
      () => plain(int(), one('& | ^'), int()),
      () => plain(any(), one('< > <= >= == != && ||'), any(), BOOL),
      (a = int()) => plain(a, one('/ %'), divisor(depth, a.type)),
      (a = int(), type = promoted(a.type)) => ({
        text: `(${a.text} ${one('<< >>')} ${index(depth, type.bits - 1)})`,
        type,
      }),
      (a = any(), type = commonOf(a.type, I32)) => ({ text: `(-${shrunk(a, '-', type)})`, type }),
      (a = int()) => ({ text: `(${one('~ +')}${a.text})`, type: promoted(a.type) }),
      () => ({ text: `(!${any().text})`, type: BOOL }),
      () => converted(any(), random.pick(NUMBERS)),
      (a = any(), b = any()) => ({
        text: `(+(${any().text} ? ${a.text} : ${b.text}))`,
        type: commonOf(a.type, b.type),
      }),
      () => ({
        text: `${pick(
          () => kind.to,
          () => 'float',
        )}(${half(depth, kind)})`,
        type: F32,
      }),
      () => ({ text: `(${half(depth, kind)} ${one('< >= == !=')} ${half(0, kind)})`, type: BOOL }),
      (a = real()) => ({
        text: `${one('sqrt fabs floor ceil trunc rint')}${a.type === F32 ? 'f' : ''}(${a.text})`,
        type: a.type,
      }),
      () =>
        pick(
          () => ({ text: `gcd(${int().text}, ${int().text})`, type: U64 }),
          () => ({ text: `power(${any().text}, ${index(depth, 7)})`, type: F64 }),
          () => ({ text: `even(${index(depth, 3)}, list + 1)`, type: U32 }),
          () => ({ text: `kind(${any().text})`, type: I32 }),
          () => ({ text: `sizeof(${any().text})`, type: SIZE }),
          () => ({ text: `bitsOf(${real().text})`, type: U64 }),
          () => ({ text: `${one('r. at-> scaled(r).')}digest()`, type: U32 }),
          () => ({ text: `scaled(*at, ${any().text}).mass`, type: F64 }),
          (a = any()) => ({ text: `larger<${a.type.name}>(${a.text}, 9)`, type: a.type }),
          () => ({ text: `twice(frozen, ${int().text})`, type: U32 }),
          () => ({ text: `live(${any().text})`, type: F64 }),
        ),
      () =>
        pick(
          () => ({ text: '(p - list)', type: LONG }),
          () => ({ text: '((char*)&at->big - (char*)records)', type: LONG }),
          () => ({ text: `(p ${one('< == >=')} &list[2])`, type: BOOL }),
          () => ({ text: `((const signed char*)in)[${index(depth, 255)}]`, type: I8 }),
          () => ({ text: `((const long long*)in)[${index(depth, 31)}]`, type: I64 }),
          () => ({ text: `reinterpret_cast<float*>(raw)[${index(depth, 3)}]`, type: F32 }),
          () => ({ text: `((const double*)(const void*)own)[${index(depth, 1)}]`, type: F64 }),
        ),
    );
  }

  function update() {
    const target = place(1);
    const { text, type } = target;
    const value = pure(2);
    const operator = one('+ - *');
    const common = commonOf(type, value.type);
    if (type.isFloat) return `${text} ${one('= += -= *= /=')} ${value.text}`;
    const isSafe = !common.isFloat && shrunk(target, operator, common) === text;
    return pick(
      () => `${text} = ${fitted(value, type)}`,
      () => `${text} ${one('&= |= ^=')} ${whole(2).text}`,
      () => `${text} ${one('/= %=')} ${small(whole(1).text).text}`,
      () => `${text} ${one('<<= >>=')} ${index(1, promoted(type).bits - 1)}`,
      () =>
        isSafe ? `${text} ${operator}= ${shrunk(value, operator, common)}` : `${text} *= 0.375`,
    );
  }

  /** A number, with side effects. None changes what its neighbours read. */
  function effect(depth) {
    const inner = () => (depth > 0 ? effect(depth - 1) : pure(1).text);
    const kind = random.pick(HALVES);
    return pick(
      ...[0, 1, 2, 3].map(() => () => `(${update()})`),
      () => `float(${kind.variable} ${one('= += -= *= /=')} ${half(2, kind)})`,
      () => `${one('c uc s us u ul f d r.tag alias')}${one('++ --')}`,
      () => `(${one('++ --')}${one('c uc s us u z f at->count')})`,
      () => `(${inner()} ${one('&& || ,')} ${inner()})`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
      () =>
        pick(
          () => `(list[uc++ & 3] ${one('= ^=')} us--)`,
          () => `!(p = ${pure(0).text} ? list + ${index(1, 3)} : &list[3] - ${index(1, 1)})`,
          () => `!(at = &records[${index(1, 1)}])`,
          () => `(${one('r *at records[1]')} = ${one('r *at scaled(r) scaled(*at,f)')}).flag`,
          () => `${one('r. at->')}flip().flip().flip().count`,
          () => `(exchange(${one('s,*p r,*at d,grid[1][2] l,at->big')}), 1)`,
          () => `(u ^= mixer(${whole(1).text}))`,
          () => `bump(${whole(1).text})`,
          () => `((b ? s : r.count) ^= ${whole(0).text})`,
          () => `(((${one('float double')}*)${one('raw own')})[1] = tidy(${one('f d')}))`,
        ),
    );
  }

  return { pure, whole, effect };
}

function statementsFor(random) {
  const { pure, whole, effect } = expressionsFor(random);
  let names = 0;
  // Each result is folded into `trail`, so that a later assignment cannot hide a wrong one.
  const noted = ({ text, type }) =>
    `trail = trail * 1099511628211ull + ${type.isFloat ? 'bitsOf' : ''}(${text});`;

  return function statements(depth, exits) {
    const inner = (more = []) => statements(depth - 1, [...exits, ...more]);
    const k = `k${names++}`;
    const loop = ['break;', 'continue;'];
    const simple = [
      () => `${effect(1)};`,
      () => noted({ text: `(double)${effect(0)}`, type: F64 }),
      () => noted(pure(3)),
      () => `{ auto i = ${pure(1).text.replace(/\bi\b/g, '(+0)')}; d += i; u += sizeof i; }`,
      () => `if ((${whole(1).text} & 7) == 5) { ${random.pick(exits)} }`,
    ];
    const compound = [
      () => `if (${effect(1)}) { ${inner()} } else if (${pure(1).text}) { ${inner()} }`,
      () =>
        `switch (${whole(1).text} & 3) { case 0: { ${inner()} } case 3: { ${inner(['break;'])} } break; default: { ${inner()} } }`,
      () =>
        `for (${random.pick(NUMBERS.slice(1)).name} ${k} = ${whole(0).text} & 1; ${k} < 3; ${k}++, u += 7) { ${inner(loop)} }`,
      () =>
        `for (int ${k} = 0; ${k} < 3; ++${k}) { list[${k}] ^= grid[1][${k}] > 0; ${inner(loop)} }`,
      () => `for (short& ${k} : list) { ${k} ^= uc; ${inner(loop)} }`,
      () => `{ int ${k} = 3; while (${k}-- > (int)(${whole(0).text} & 1)) { ${inner(loop)} } }`,
      () =>
        `{ int ${k} = 0; do { ${inner(loop)} } while (++${k} < 2 || (${k} < 4 && ${effect(0)})); }`,
    ];
    const next = () => random.pick(depth > 0 && random.oneIn(3) ? compound : simple)();
    return Array.from({ length: depth === 2 ? 6 : 1 + random.below(2) }, next).join('\n');
  };
}

/** A whole warp, and a part of one. */
const THREADS = 36;
const RESULTS = [
  ...Object.entries(VARIABLES).map(([text, { isFloat }]) => (isFloat ? `bitsOf(${text})` : text)),
  ...'bitsOf(h) bitsOf(bf) raw[0] raw[1] mixer.state trail even(3,list) even(2,p-(p>list))'.split(
    ' ',
  ),
  'bitsOf(grid[0][0] + grid[0][1] + grid[0][2] + grid[1][0] + grid[1][1] + grid[1][2])',
  'records[0].digest() ^ records[1].digest() << 8',
];

export function everyType(seed) {
  const statements = statementsFor(randomFor(26, seed));
  const name = `everyType${seed}`;
  const source = `__global__ void ${name}(const unsigned char* in, u64* memory, u64* out) {
    __shared__ Record board[${THREADS}];
    const int t = threadIdx.x;
    const u64 seed = ((const u64*)in)[t % 32] >> t % 5 * 14;
    bool b = t & 1; signed char c = in[t]; unsigned char uc = in[t + 40]; short s = seed; unsigned short us = seed >> 3;
    int i = seed; unsigned u = seed >> 7; long long l = seed * -3; u64 ul = seed; size_t z = t;
    float f = s / 7.0f; double d = l / 3e5; half h = __float2half(c / 3.0f); bf16 bf = __float2bfloat16(f);
    short list[4] = {s, 5}, *p = &list[1];
    double grid[2][3] = {{d, 1}, {f, -2, 0.3}};
    u64 raw[2] = {~seed, seed * 77}, trail = 0;
    unsigned char* own = (unsigned char*)(memory + 2 * t);
    Record r = {'a', d, s, {{uc, 2}, f}, b, l, {us}}, records[2] = {r, {}}, *at = records + b;
    unsigned short& alias = ${seed % 2 ? 'us' : 'r.pair[1]'};
    Mixer mixer{seed};
    Word word = {seed ^ 0x5555};
    auto frozen = [=](unsigned x) { return x * uc + list[1] + r.count; };
    auto live = [&, f](double x) -> double { return x * f + d + grid[b][1]; };
    auto bump = [&u, &r](unsigned char by) { if (by & 1) return u; r.count ^= by; return ++u; };
    [&] { ${statements(2, ['return;'])} }();
    board[t] = r;
    __syncthreads();
    records[0] = board[(t + uc) % ${THREADS}];
    ${statements(2, ['out[t] = trail; return;'])}
    ${RESULTS.map((each, k) => `out[${k * THREADS} + t] = ${each};`).join(' ')}
  }\n`;
  const buffers = {
    in: { type: 'u8', length: 256, fill: 'random' },
    [`memory${seed}`]: { type: 'u64', length: 2 * THREADS, fill: 'random' },
    [`out${seed}`]: { type: 'u64', length: RESULTS.length * THREADS },
  };
  const args = { in: 'in', memory: `memory${seed}`, out: `out${seed}` };
  const passes = [{ entry: name, grid: [1], block: [THREADS], args }];
  return { name, prelude: EVERY_TYPE, source, launch: { format: 1, buffers, passes } };
}
