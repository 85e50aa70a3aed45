// The state is three terms of x, modulo M1, and three of y, modulo M2, the newest first. Raw outputs run from 1 to M1.
// In f64, 1 / M1 is (1 + EXCESS / 2^52) / 2^RAW_BITS.
alias Matrix = array<array<u32, 3>, 6>;

fn next() -> u32 {
  let x = nextX(state[1], state[2]);
  let y = nextY(state[3], state[5]);
  state = array(x, state[0], state[1], y, state[3], state[4]);
  return x - y + select(M1, 0u, x > y);
}

// The product of two words, as a smaller number with the same remainder.
fn foldedProduct(a: u32, b: u32, modulus: u32) -> vec2u {
  return folded(wideProduct(a, b), modulus);
}

fn folded(value: vec2u, modulus: u32) -> vec2u {
  return add64(wideProduct(value.y, (0u - modulus) % modulus), vec2u(value.x, 0u));
}

fn leap(exponent: u32) {
  var old = state;
  var moved = state;
  for (var row = 0u; row < 6u; row++) {
    let modulus = select(M2, M1, row < 3u);
    var total = vec2u();
    for (var term = 0u; term < 3u; term++) {
      total = add64(total, foldedProduct(seeds.powers[exponent][row][term], old[row / 3u * 3u + term], modulus));
    }
    while (total.y != 0u) { total = folded(total, modulus); }
    moved[row] = total.x % modulus;
  }
  state = moved;
}

// raw / M1. The large term is exact, so that only the last sum rounds to speak of.
fn toUnit(raw: u32) -> f32 {
  let small = fma(f32(raw), f32(EXCESS) * 0x1p-52f, f32(raw & 0xffu));
  return (f32(raw & 0xffffff00u) + small) * (1.0 / {{pow(2, RAW_BITS)}}.0);
}

// How many f32 lie above toUnit(raw), up to 1. A count of 2^16 or more is only rough.
fn stepsBelowOne(raw: u32) -> u32 {
  return ((min(M1 - raw, 0x2000000u) << (32u - RAW_BITS)) + 128u) >> 8u;
}

// raw times the f64 of 1 / M1, rounded to the nearest even f64.
fn toUnitDouble(raw: u32) -> vec2u {
  let zeros = countLeadingZeros(raw);
  let top = raw << zeros;
  let excess = wideProduct(top, EXCESS);
  // top * (2^52 + EXCESS) / 2^21, whose last bit also stands for those that were cut off.
  let cut = vec2u((excess.x >> 21u) | (excess.y << 11u) | u32((excess.x << 11u) != 0u), excess.y >> 21u);
  let exact = add64(vec2u(top << 31u, top >> 1u), cut);
  let spare = 10u + (exact.y >> 31u);
  let rounded = add64(exact, vec2u((1u << (spare - 1u)) - 1u + ((exact.x >> spare) & 1u), 0u));
  let exponent = 1022u + 21u + spare - zeros - RAW_BITS;
  return vec2u((rounded.x >> spare) | (rounded.y << (32u - spare)), (exponent << 20u) + (rounded.y >> spare));
}
