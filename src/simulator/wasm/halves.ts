// WebAssembly has no 16-bit floats. A register holds their bits, and these convert them.
import { HALF_FORMATS, type Half } from '../ir/scalars.ts';
import type { Code } from './encode.ts';

const F32_FRACTION = 23;
const F32_BIAS = 127;

/** From the bits on the stack to an f32. */
export function widenHalf(code: Code, type: Half): void {
  if (type === 'bf16') {
    code.constant('i32', 16).op('i32.shl').op('f32.reinterpret_i32');
    return;
  }
  const { fraction, bias } = HALF_FORMATS.f16;
  const bits = code.keep('i32');
  // With its fields in an f32's places, only the exponent's bias is wrong, also for a subnormal number.
  code.get(bits).constant('i32', 0x7fff).op('i32.and');
  code.constant('i32', F32_FRACTION - fraction).op('i32.shl');
  code.op('f32.reinterpret_i32').constant('f32', 2 ** (F32_BIAS - bias));
  code.op('f32.mul').op('i32.reinterpret_f32');
  // The largest exponent stands for infinity or NaN.
  code.constant('i32', 0x7f800000).constant('i32', 0);
  code.get(bits).constant('i32', 0x7c00).op('i32.and').constant('i32', 0x7c00).op('i32.eq');
  code.op('select').op('i32.or');
  code.get(bits).constant('i32', 15).op('i32.shr_u').constant('i32', 31).op('i32.shl');
  code.op('i32.or').op('f32.reinterpret_i32');
}

/** From the f64 on the stack to the bits of the nearest 16-bit float. */
export function narrowToHalf(code: Code, type: Half): void {
  const { fraction, bias } = HALF_FORMATS[type];
  const notANumber = 0x7fff;
  const value = code.keep('f64');
  code.constant('f64', 2 ** (bias + 1));
  const size = code.get(value).op('f64.abs').op('f64.min').keep('f64');
  // Adding a power of two whose last place is the half's rounds to that place, with ties to even.
  code.constant('i64', 0x7ffn << 52n);
  code.get(size).op('i64.reinterpret_f64').op('i64.and').op('f64.reinterpret_i64');
  code.constant('f64', 2 ** (1 - bias)).op('f64.max');
  code.constant('f64', 2 ** (52 - fraction)).op('f64.mul');
  const power = code.keep('f64');

  code.get(size).get(power).op('f64.add').get(power).op('f64.sub');
  code.constant('f64', 2 ** (bias - F32_BIAS)).op('f64.mul');
  code.op('f32.demote_f64').op('i32.reinterpret_f32');
  code.constant('i32', F32_FRACTION - fraction).op('i32.shr_u');
  code.get(value).op('i64.reinterpret_f64').constant('i64', 63).op('i64.shr_u');
  code.op('i32.wrap_i64').constant('i32', 15).op('i32.shl').op('i32.or');
  code.constant('i32', notANumber).get(value).get(value).op('f64.eq').op('select');
}
