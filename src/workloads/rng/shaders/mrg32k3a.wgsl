// L'Ecuyer's MRG32k3a (1999).
const M1 = 4294967087u;
const M2 = 4294944443u;
const EXCESS = (209u << 20u) + 11u;

// The multipliers of x, then those of y, and 2^26 times each over its modulus.
const MULTIPLIERS = vec4(1403580, 810728, 527612, 1370589);
const RATIOS = MULTIPLIERS * 0x1p26 / vec4(4294967087.0, 4294967087.0, 4294944443.0, 4294944443.0);
const WHOLE = vec4u(floor(RATIOS));
const FRACTION = vec4u(floor(fract(RATIOS) * 4096));
const SIXTEENTH = vec4u(floor(RATIOS / 16));

// The dot product of two terms and two multipliers, modulo the modulus, without a 64-bit product. The quotient is
// estimated to ten binary places from the terms' halves, and falls short by under 0.07.
fn combined(terms: vec2u, multipliers: vec2u, whole: vec2u, fraction: vec2u, sixteenth: vec2u, modulus: u32) -> u32 {
  let high = terms >> vec2u(16u);
  let quotient = dot(high, whole) + ((dot(high, fraction) + dot(terms & vec2u(0xffffu), sixteenth)) >> 12u);
  let rest = dot(terms, multipliers) + (quotient >> 10u) * (0u - modulus);
  // A rest far below what the quotient's fraction promises has passed 2^32.
  return select(rest, rest - modulus, (rest >= modulus) | (rest < ((quotient & 1023u) << 21u)));
}

fn nextX(middle: u32, oldest: u32) -> u32 {
  return combined(vec2u(middle, M1 - oldest), vec4u(MULTIPLIERS).xy, WHOLE.xy, FRACTION.xy, SIXTEENTH.xy, M1);
}

fn nextY(newest: u32, oldest: u32) -> u32 {
  return combined(vec2u(newest, M2 - oldest), vec4u(MULTIPLIERS).zw, WHOLE.zw, FRACTION.zw, SIXTEENTH.zw, M2);
}

// The whole part of the f64 product (raw - 1) * (1 + EXCESS / 2^52).
fn toWord(raw: u32) -> u32 {
  let v = raw - 1u;
  let low = v * 209u;
  var word = v + (((v >> 16u) * 209u + 0xffffu - (low >> 16u)) >> 16u);
  // The rest of EXCESS, and the rounding of the f64, can carry only here.
  if (low >= 0xffff0000u) {
    let rounding = 1u << (firstLeadingBit(v) - 1u);
    let rest = add64(wideProduct(v, 11u), vec2u(rounding, 0u));
    word += u32(((rest.x >> 20u) | (rest.y << 12u)) > ~low);
  }
  return word;
}
