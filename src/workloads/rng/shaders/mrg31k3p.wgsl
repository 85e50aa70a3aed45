// L'Ecuyer and Touzin's MRG31k3p (2000).
const M1 = 0x7fffffffu;
const M2 = 0x80000000u - 21069u;
const EXCESS = 0x200000u;

fn addModulo(a: u32, b: u32, modulus: u32) -> u32 {
  return min(a + b, a + b - modulus);
}

// Modulo 2^31 - 1, a product by 2^bits is a rotation.
fn rotated(x: u32, bits: u32) -> u32 {
  return ((x << bits) & M1) | (x >> (31u - bits));
}

fn nextX(middle: u32, oldest: u32) -> u32 {
  return addModulo(addModulo(rotated(middle, 22u), rotated(oldest, 7u), M1), oldest, M1);
}

fn nextY(newest: u32, oldest: u32) -> u32 {
  let both = addModulo(newest, oldest, M2);
  return addModulo(addModulo((both & 0xffffu) << 15u, (both >> 16u) * 21069u, M2), oldest, M2);
}

// The whole part of the f64 product (raw - 1) * (2 + 3 / 2^31). `rounding` is half of that product's last place.
fn toWord(raw: u32) -> u32 {
  let v = raw - 1u;
  let rounding = select(256u, 512u, v >= 0x40000000u);
  return 2u * v + ((v + ((v + rounding) >> 1u)) >> 30u);
}
