// L'Ecuyer's lfsr113 (1999): the xor of four shift registers.
fn next() -> u32 {
  let z = vec4u(state[0], state[1], state[2], state[3]);
  let kept = (z & ~vec4u(1u, 7u, 15u, 127u)) << vec4u(18u, 2u, 7u, 13u);
  let stepped = kept ^ (((z << vec4u(6u, 2u, 13u, 3u)) ^ z) >> vec4u(13u, 27u, 21u, 12u));
  state = array(stepped.x, stepped.y, stepped.z, stepped.w);
  return stepped.x ^ stepped.y ^ stepped.z ^ stepped.w;
}

fn leap(exponent: u32) {
  leapLinear(exponent);
}
