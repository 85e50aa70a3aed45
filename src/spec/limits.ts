/** Input past these is refused. Each lies well above what real kernels need. */
const FIXED = {
  nameCharacters: 200,
  valueDepth: 16,
  valueBytes: 32 * 2 ** 20,
  parts: 64,
  tableValues: 2 ** 20,
  names: 256,
  restrictions: 256,
  files: 1024,
  pathCharacters: 1024,
  includeDepth: 64,
  macroDepth: 256,
  variants: 4096,
  /** With their repetitions. */
  launches: 65_536,
  /** In one config: its sources, each counted once for every set of `overrides` that it runs with. */
  shaders: 512,
  /** A shipped kernel has a dispatch's own source with each of its launches. */
  launchedSourceCharacters: 2 ** 26,
  /** A job's result has the best configs of each case: the cases times the longest config, over all parts. */
  caseConfigCharacters: 2 ** 24,
  /** Of all the problems and configs in a table of winners. */
  tableCharacters: 2 ** 26,
  sampledWords: 2 ** 22,
  /** The host sorts such an output, with several times its size in memory. */
  unorderedBytes: 256 * 2 ** 20,
  labels: 64,
  iterations: 100_000,
  rounds: 1000,
  seconds: 7 * 24 * 3600,
  reportedErrors: 20,
} as const;

const NONE = Number.POSITIVE_INFINITY;

/** The limits that an operator can set, from 1 to `most`. */
const SETTABLE = {
  bodyBytes: { initial: 32 * 2 ** 20, most: 256 * 2 ** 20 },
  blobBytes: { initial: 4 * 2 ** 30, most: NONE },
  sourceCharacters: { initial: 2 ** 20, most: 2 ** 24 },
  jobSourceCharacters: { initial: 2 ** 22, most: 2 ** 26 },
  expressionCharacters: { initial: 4096, most: 65_536 },
  expressionDepth: { initial: 256, most: 1024 },
  engines: { initial: 64, most: 1024 },
  cases: { initial: 1024, most: 16_384 },
  /** Cases times engines, over all parts. */
  spaces: { initial: 8192, most: 65_536 },
  parameters: { initial: 64, most: FIXED.names },
  parameterValues: { initial: 65_536, most: 2 ** 20 },
  dispatches: { initial: 4096, most: FIXED.launches },
  buffers: { initial: 256, most: 4096 },
  /** All the buffers of one case, with one config's scratch memory. */
  bufferBytes: { initial: NONE, most: NONE },
  /** A worker plans the job again, and cannot renew its 15 s leases meanwhile. */
  validationSeconds: { initial: 10, most: 3600 },
} as const;

export type SettableLimit = keyof typeof SETTABLE;
export type JobLimits = Readonly<Record<SettableLimit, number>>;

export const SETTABLE_LIMITS = Object.keys(SETTABLE) as SettableLimit[];

/** `bodyBytes` is set by WGTUNE_MAX_BODY_BYTES. */
export function variableOf(limit: SettableLimit): string {
  return `WGTUNE_MAX_${limit.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

function eachLimit(valueFor: (limit: SettableLimit) => number): JobLimits {
  return Object.fromEntries(SETTABLE_LIMITS.map((limit) => [limit, valueFor(limit)])) as JobLimits;
}

/** An empty variable counts as unset, as with every setting. */
function readLimit(limit: SettableLimit): number {
  const { initial, most } = SETTABLE[limit];
  // A browser has no process, and takes the defaults.
  const text = globalThis.process?.env[variableOf(limit)];
  if (!text) return initial;
  const value = Number(text);
  if (Number.isSafeInteger(value) && value >= 1 && value <= most) return value;
  const range = most === NONE ? 'above 0' : `from 1 to ${most}`;
  throw new Error(`${variableOf(limit)} is ${JSON.stringify(text)}. Set it to a whole number ${range}, or unset it.`);
}

/** Read once, on loading, because the schemas are built from it. */
export const LIMITS = { ...FIXED, ...eachLimit(readLimit) } as const;

export const DEFAULT_LIMITS = eachLimit((limit) => SETTABLE[limit].initial);

/** What a job is held to once it is accepted. No setting passes these, so any process can read any stored job. */
export const HIGHEST_LIMITS = eachLimit((limit) => SETTABLE[limit].most);

/** The end of a refusal. */
export function stateLimit(limit: SettableLimit, value: number = LIMITS[limit]): string {
  return `The limit is ${value}, set by ${variableOf(limit)}.`;
}
