// Philox4x32-10, by Salmon, Moraes, Dror and Shaw (2011).
alias Key = vec2u;

// WGSL has no high product. With a and the multiplier in 16-bit halves, the two middle products fit one word if the
// multiplier's halves sum to less than 2^16, and the low word tells what the lowest product carries. Writing a's low
// half as a - 2^16 * high spares a mask.
fn product0(a: u32) -> vec2u {
  let high = a >> 16u;
  let low = a * 0xd2511f53u;
  let middle = a * 0xd251u + high * (0x1f53u + 0x2daf0000u);
  return vec2u(low, ~((((low >> 16u) + (0xffff0000u - middle)) >> 16u) + (0xffff0000u - high * 0xd251u)));
}

// This multiplier's halves are too large, so it is taken as 2^32 - 0x326172a9.
fn product2(a: u32) -> vec2u {
  let high = a >> 16u;
  let low = a * 0xcd9e8d57u;
  let middle = a * 0x3261u + 0xffffu + high * (0x72a9u + 0xcd9f0000u);
  return vec2u(low, a - high * 0x3261u - (((low >> 16u) + middle) >> 16u));
}

fn encrypt(counter: vec2u, key: Key) -> vec4u {
  var c = vec4u(counter, 0u, 0u);
  {{for n in 0..10}}
  let p{{n}} = product0(c.x);
  let q{{n}} = product2(c.z);
  let key{{n}} = key + vec2u({{n * 2654435769 % 4294967296}}u, {{n * 3144134277 % 4294967296}}u);
  c = vec4u(q{{n}}.y ^ c.y ^ key{{n}}.x, q{{n}}.x, p{{n}}.y ^ c.w ^ key{{n}}.y, p{{n}}.x);
  {{end}}
  return c;
}
