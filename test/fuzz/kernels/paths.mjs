const IN_NOTES = {
  specialise: /^specialised/,
  hoist: /hoisted/,
  registers: /in registers/,
  unroll: /unrolled/,
  shape: /^workgroups of/,
  merge: /in each thread/,
  strided: /strided/,
  'merged workgroups': /workgroups merged/,
};

const IN_CODE = {
  'fused loop': /\/\/ All lanes loop together/,
  restart: /lanes_diverged = true/,
  'two-way branch': /\/\/ The lanes may not all go this way/,
  'lane by lane': /\/\/ The lanes part here/,
  'copied workgroup memory': /var<workgroup> \w+_[xyz]\d/,
  edges: /_has_work\(/,
  'hoisted into an array': /var hoisted_\w+: array/,
  'merged helper': /fn helper\w+_merged/,
  'unrolled with a remainder': /for \(; \(.*\) && \(/,
};

/** The ways of rewriting that a kernel can show, and what else makes a comparison worth something. */
export const PATHS = [
  'rewritten',
  'wrote output',
  ...Object.keys(IN_NOTES),
  ...Object.keys(IN_CODE),
  'same grid',
  'grid given by overrides',
];

/** Those that were written into a kernel, whatever its config asked for. */
export function pathsIn({ code, notes }, keepsGrid) {
  return [
    'rewritten',
    ...Object.keys(IN_NOTES).filter((name) => notes.some((note) => IN_NOTES[name].test(note))),
    ...Object.keys(IN_CODE).filter((name) => IN_CODE[name].test(code)),
    ...(keepsGrid ? ['same grid'] : []),
  ];
}
