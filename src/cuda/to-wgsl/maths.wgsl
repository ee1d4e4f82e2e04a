// The functions of C's maths library that WGSL lacks, or leaves undefined for some arguments.

fn c_float(bits: u32) -> f32 { return bitcast<f32>(bits); }
fn c_nan() -> f32 { return c_float(0x7fc00000u); }
fn c_infinity(like: f32) -> f32 { return c_copysign(c_float(0x7f800000u), like); }
fn c_copysign(x: f32, like: f32) -> f32 {
  return c_float((bitcast<u32>(x) & 0x7fffffffu) | (bitcast<u32>(like) & 0x80000000u));
}
fn c_round(x: f32) -> f32 { return trunc(x) + select(0.0, sign(x), abs(x - trunc(x)) >= 0.5); }
fn c_fdim(x: f32, y: f32) -> f32 { return max(x - y, 0.0); }
fn c_ldexp(x: f32, power: f32) -> f32 { return ldexp(x, i32(power)); }
// Long division in base 2, in which each subtraction is exact.
fn c_fmod(x: f32, y: f32) -> f32 {
  var rest = abs(x);
  for (var power = frexp(x).exp - frexp(y).exp; power >= 0; power--) {
    let part = ldexp(abs(y), power);
    rest -= select(0.0, part, rest >= part);
  }
  return select(c_copysign(rest, x), c_nan(), y == 0.0);
}
fn c_pow(x: f32, y: f32) -> f32 {
  if (y == 2.0) { return x * x; }
  if (y == 0.0) { return 1.0; }
  if (x == 0.0) { return select(c_infinity(1.0), 0.0, y > 0.0); }
  if (x < 0.0 && y != floor(y)) { return c_nan(); }
  return pow(abs(x), y) * select(1.0, sign(x), i32(y) % 2 != 0);
}
fn c_cbrt(x: f32) -> f32 { return sign(x) * c_pow(abs(x), 1.0 / 3.0); }
fn c_rcbrt(x: f32) -> f32 { return 1.0 / c_cbrt(x); }
// Scaled, so that no square overflows.
fn c_norm3d(x: f32, y: f32, z: f32) -> f32 {
  let most = max(abs(x), max(abs(y), abs(z)));
  return select(most * length(vec3(x, y, z) / most), 0.0, most == 0.0);
}
fn c_rnorm3d(x: f32, y: f32, z: f32) -> f32 { return 1.0 / c_norm3d(x, y, z); }
fn c_hypot(x: f32, y: f32) -> f32 { return c_norm3d(x, y, 0.0); }
fn c_rhypot(x: f32, y: f32) -> f32 { return 1.0 / c_hypot(x, y); }
fn c_log10(x: f32) -> f32 { return log2(x) * 0.30103; }
fn c_exp10(x: f32) -> f32 { return exp2(x * 3.3219281); }
// Near zero, the series keep the digits that 1 + x would lose.
fn c_log1p(x: f32) -> f32 {
  return select(log(1 + x), x * (1 - x * (0.5 - x * (1 / 3.0 - x / 4))), abs(x) < 0.03);
}
fn c_expm1(x: f32) -> f32 {
  return select(exp(x) - 1, x * (1 + x * (0.5 + x * (1 / 6.0 + x / 24))), abs(x) < 0.03);
}
// Some GPUs overflow on the way to ±1.
fn c_tanh(x: f32) -> f32 { return tanh(clamp(x, -15.0, 15.0)); }
fn c_sinpi(x: f32) -> f32 { return sin(3.14159265 * (x - 2 * round(x / 2))); }
fn c_cospi(x: f32) -> f32 { return cos(3.14159265 * (x - 2 * round(x / 2))); }
fn c_atan2(y: f32, x: f32) -> f32 {
  if (y == 0.0) { return c_copysign(select(0.0, 3.14159265, bitcast<i32>(x) < 0), y); }
  return select(atan2(y, x), c_copysign(1.57079633, y), x == 0.0);
}
// Abramowitz and Stegun's formula 7.1.26, which is within 1.5e-7.
fn c_erfc(x: f32) -> f32 {
  let t = 1 / (1 + 0.3275911 * abs(x));
  let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  let tail = series * exp(-x * x);
  return select(tail, 2 - tail, x < 0.0);
}
fn c_erf(x: f32) -> f32 {
  return select(1 - c_erfc(x), 1.12837917 * x * (1 - x * x * (1 / 3.0 - x * x / 10)), abs(x) < 0.1);
}
fn c_normcdf(x: f32) -> f32 { return c_erfc(-0.70710678 * x) / 2; }
fn c_umulhi(x: u32, y: u32) -> u32 {
  let first = (x >> 16) * (y & 0xffff) + (((x & 0xffff) * (y & 0xffff)) >> 16);
  let second = (x & 0xffff) * (y >> 16) + (first & 0xffff);
  return (x >> 16) * (y >> 16) + (first >> 16) + (second >> 16);
}
