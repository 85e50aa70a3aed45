// A matrix over GF(2): for each bit of the state's first LINEAR_WORDS words, what that bit becomes.
alias Matrix = array<array<u32, LINEAR_WORDS>, 32 * LINEAR_WORDS>;

fn leapLinear(exponent: u32) {
  var old = state;
  {{for j in 0..LINEAR_WORDS}}
  state[{{j}}] = 0u;
  {{end}}
  for (var bit = 0u; bit < 32u * LINEAR_WORDS; bit++) {
    let mask = 0u - ((old[bit / 32u] >> (bit % 32u)) & 1u);
    {{for j in 0..LINEAR_WORDS}}
    state[{{j}}] ^= seeds.powers[exponent][bit][{{j}}] & mask;
    {{end}}
  }
}
