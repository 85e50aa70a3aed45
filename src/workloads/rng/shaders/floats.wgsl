// The f16 nearest to (piece + 1) / 2^16. pack2x16float() may round either way.
fn unitHalf(piece: u32) -> u32 {
  let bits = bitcast<u32>(f32(piece + 1u));
  let normal = ((bits + 0xfffu + ((bits >> 13u) & 1u)) >> 13u) - (128u << 10u);
  return select(normal, (piece + 1u) << 8u, piece < 3u);
}

// The f64 that is value / 2^scale, for a value from 1 to 2^53.
fn scaledDouble(value: vec2u, scale: u32) -> vec2u {
  let isShort = value.y == 0u;
  let top = select(value, vec2u(0u, value.x), isShort);
  let zeros = countLeadingZeros(top.y);
  let high = (top.y << zeros) | ((top.x >> 1u) >> (31u - zeros));
  let low = top.x << zeros;
  // The leading bit adds one to the exponent.
  let exponent = 1022u + select(63u, 31u, isShort) - zeros - scale;
  return vec2u((high << 21u) | (low >> 11u), (exponent << 20u) + (high >> 11u));
}

fn widened(value: f32) -> vec2u {
  let bits = bitcast<u32>(value);
  let magnitude = bits & 0x7fffffffu;
  let high = select((magnitude >> 3u) + ((1023u - 127u) << 20u), 0u, magnitude == 0u);
  return vec2u(bits << 29u, high | (bits & 0x80000000u));
}

// A number in (0, 1] and its distance from 1, each to the precision of an f32.
struct Unit { value: f32, rest: f32 }

fn unitOf(value: f32) -> Unit {
  return Unit(value, 1.0 - value);
}

// (bits + 1) / 2^53.
fn unit53(bits: vec2u) -> Unit {
  let value = f32(bits.y) * 0x1p-21f + (f32(bits.x) + 1.0) * 0x1p-53f;
  return Unit(value, f32(bits.y ^ 0x1fffffu) * 0x1p-21f + f32(~bits.x) * 0x1p-53f);
}

// Near 1, log() has only an absolute bound on its error, which a square root would blow up. A series serves there.
fn minusLog(u: Unit) -> f32 {
  let s = u.rest / (2.0 - u.rest);
  let z = s * s;
  return select(-log(u.value), s * (2.0 + z * (2.0 / 3 + z * (2.0 / 5 + z * (2.0 / 7)))), u.rest < 0.25);
}

// The sine and cosine of a fraction of a turn, by series: sin() and cos() need only be right to 2^-11.
fn direction(turns: f32) -> vec2f {
  let quarters = round(4.0 * turns);
  let x = (4.0 * turns - quarters) * 1.5707963267948966;
  let z = x * x;
  let sine = x + x * z * (-1.0 / 6 + z * (1.0 / 120 + z * (-1.0 / 5040 + z * (1.0 / 362880))));
  let cosine = 1.0 + z * (-1.0 / 2 + z * (1.0 / 24 + z * (-1.0 / 720 + z * (1.0 / 40320))));
  let turned = select(vec2f(sine, cosine), vec2f(cosine, -sine), (u32(quarters) & 1u) != 0u);
  return select(turned, -turned, (u32(quarters) & 2u) != 0u);
}

fn boxMuller(u: Unit, turns: f32) -> vec2f {
  return sqrt(2.0 * minusLog(u)) * direction(turns);
}

// Winitzki's approximation of the normal quantile of (bits + 1) / 2^53. As in rocRAND, that of 1 is 0.
fn quantile(bits: vec2u) -> f32 {
  const A = 0.147;
  let p = unit53(bits);
  let x = p.value - p.rest;
  let depth = minusLog(Unit(4.0 * p.value * p.rest, x * x));
  let tau = 2.0 / (A * 3.141592653589793) - 0.5 * depth;
  let root = sqrt(tau * tau + depth / A);
  // Two forms of root - tau, so that neither cancels.
  let square = select(root - tau, depth / (A * (root + tau)), tau > 0.0);
  return select(sign(x) * sqrt(2.0 * square), 0.0, p.rest == 0.0);
}
