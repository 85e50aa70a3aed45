// Marsaglia's xorwow (2003). The state is five terms, the oldest first, and a Weyl counter.
const WEYL_STEP = 362437u;

fn next() -> u32 {
  let oldest = state[0] ^ (state[0] >> 2u);
  let term = state[4] ^ (state[4] << 4u) ^ oldest ^ (oldest << 1u);
  state = array(state[1], state[2], state[3], state[4], term, state[5] + WEYL_STEP);
  return term + state[5];
}

fn leap(exponent: u32) {
  leapLinear(exponent);
  if (exponent < 32u) { state[5] += WEYL_STEP << exponent; }
}
