// draw() turns IN_WORDS words of a stream into OUT_WORDS words of elements, as rocRAND's host API does.
{{if !IS_MRG}}
fn toWord(word: u32) -> u32 {
  return word;
}

fn toUnit(word: u32) -> f32 {
  return f32(word) * 0x1p-32f + 0x1p-32f;
}

// How many f32 lie above toUnit(word), up to 1. A count of 2^16 or more is only a lower bound.
fn stepsBelowOne(word: u32) -> u32 {
  let gap = min(~word, 0x2000000u) + 1u;
  return (gap + 127u + ((gap >> 8u) & 1u)) >> 8u;
}
{{end}}

// The 53 bits whose unit value is that of a whole output.
fn outputBits(w: vec4u) -> vec2u {
  {{if IS_WIDE}}
  return vec2u((w.x >> 11u) | (w.y << 21u), w.y >> 11u);
  {{else}}
  let word = toWord(w.x);
  return vec2u((word << 21u) | 0x1fffffu, word >> 11u);
  {{end}}
}

{{if DISTRIBUTION == 'poisson'}}
struct Poisson {
  // Of the alias table; 0 where lambda is too large for one.
  columns: u32,
  // Lambda's whole part, its fraction and its square root.
  whole: u32,
  fraction: f32,
  deviation: f32,
  // A 64-bit threshold, the value below it, and the value from it on.
  table: array<vec4u>,
}

@group(0) @binding(3) var<storage, read> poisson: Poisson;

fn draw(w: vec4u) -> vec4u {
  {{if !HAS_ALIAS_TABLE}}
  let excess = floor(poisson.fraction + poisson.deviation * quantile(outputBits(w)) + 0.5);
  return vec4u(poisson.whole + u32(i32(excess)));
  {{else}}
  {{if IS_WIDE}}
  let low = wideProduct(w.x, poisson.columns);
  let high = add64(wideProduct(w.y, poisson.columns), vec2u(low.y, 0u));
  {{else}}
  let low = vec2u();
  let high = wideProduct(toWord(w.x), poisson.columns);
  {{end}}
  let column = poisson.table[high.y];
  return vec4u(select(column.w, column.z, (high.x < column.y) | ((high.x == column.y) & (low.x < column.x))));
  {{end}}
}
{{else if DISTRIBUTION == 'uniform'}}
fn draw(w: vec4u) -> vec4u {
  {{if TYPE == 'f16'}}
  let word = toWord(w.x);
  let halves = vec2u(unitHalf(word & 0xffffu), unitHalf(w.y & 0xffffu));
  return vec4u(halves | (vec2u(unitHalf(word >> 16u), unitHalf(w.y >> 16u)) << vec2u(16u)), 0u, 0u);
  {{else if TYPE == 'f32'}}
  return vec4u(bitcast<u32>(toUnit(w[{{IS_WIDE ? 1 : 0}}])));
  {{else if TYPE == 'f64' && IS_MRG}}
  return toUnitDouble(w.x).xyxy;
  {{else if TYPE == 'f64'}}
  let bits = {{IS_WIDE ? 'outputBits(w)' : 'vec2u(w.x, w.y >> 11u)'}};
  return scaledDouble(add64(bits, vec2u(1u, 0u)), 53u).xyxy;
  {{else}}
  return vec4u(toWord(w.x), w.yzw);
  {{end}}
}
{{else}}
fn normals(w: vec4u) -> vec2f {
  {{if TYPE == 'f16'}}
  let word = toWord(w.x);
  let second = {{IS_WIDE ? 'w.y' : 'word >> 16u'}};
  return boxMuller(unitOf(f32((word & 0xffffu) + 1u) * 0x1p-16f), f32((second & 0xffffu) + 1u) * 0x1p-16f);
  {{else if TYPE == 'f32' || IS_MRG}}
  // Near 1 the radius hangs on the last bit, which a device may round either way.
  let steps = stepsBelowOne(w.x);
  return boxMuller(unitOf(select(toUnit(w.x), 1.0 - f32(steps) * 0x1p-24f, steps < 0x10000u)), toUnit(w.y));
  {{else if IN_WORDS == 1}}
  return vec2f(quantile(outputBits(w)));
  {{else}}
  return boxMuller(unit53(vec2u(w.x ^ (w.y << 21u), w.y >> 11u)), unit53(vec2u(w.z ^ (w.w << 21u), w.w >> 11u)).value);
  {{end}}
}

fn draw(w: vec4u) -> vec4u {
  let pair = {{DISTRIBUTION == 'normal' ? 'normals(w)' : 'exp(normals(w))'}};
  {{if TYPE == 'f16'}}
  return vec4u(pack2x16float(pair));
  {{else if TYPE == 'f32'}}
  return bitcast<vec2u>(pair).xyxy;
  {{else}}
  return vec4u(widened(pair.x), widened(pair.y));
  {{end}}
}
{{end}}
