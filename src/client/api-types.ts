// Generated from openapi.yaml by `npm run openapi`. Do not edit.

export interface Page<T> {
  items: T[];
  /** Null on the last page. */
  nextCursor: string | null;
}

type Json<T> = { content: { 'application/json': T } };

export type Value = number | boolean | string;

export interface Config {
  [k: string]: Value;
}

export type ScalarType = 'f32' | 'f16' | 'i32' | 'u32';

export type TextureFormat =
  | 'r8unorm'
  | 'r8snorm'
  | 'r8uint'
  | 'r8sint'
  | 'r16unorm'
  | 'r16snorm'
  | 'r16uint'
  | 'r16sint'
  | 'r16float'
  | 'r32uint'
  | 'r32sint'
  | 'r32float'
  | 'rg8unorm'
  | 'rg8snorm'
  | 'rg8uint'
  | 'rg8sint'
  | 'rg16unorm'
  | 'rg16snorm'
  | 'rg16uint'
  | 'rg16sint'
  | 'rg16float'
  | 'rg32uint'
  | 'rg32sint'
  | 'rg32float'
  | 'rgba8unorm'
  | 'rgba8snorm'
  | 'rgba8uint'
  | 'rgba8sint'
  | 'rgba16unorm'
  | 'rgba16snorm'
  | 'rgba16uint'
  | 'rgba16sint'
  | 'rgba16float'
  | 'rgba32uint'
  | 'rgba32sint'
  | 'rgba32float'
  | 'rgba8unorm-srgb'
  | 'bgra8unorm'
  | 'bgra8unorm-srgb'
  | 'rgb10a2unorm'
  | 'rgb10a2uint'
  | 'rg11b10ufloat'
  | 'rgb9e5ufloat'
  | 'depth16unorm'
  | 'depth24plus'
  | 'depth32float';

export type TextureDimension = '1d' | '2d' | '3d';

export interface TextureSpec {
  format: TextureFormat;
  /** Width, height, and depth or layers. */
  size: Value[];
  /** Default: by the number of sizes, and with three by the source. A 2d texture with three is an array. */
  dimension?: TextureDimension;
  /** Default 1. The data has the largest level first. */
  mipLevels?: Value;
}

export interface SamplerSpec {
  addressModeU?: 'clamp-to-edge' | 'repeat' | 'mirror-repeat';
  addressModeV?: 'clamp-to-edge' | 'repeat' | 'mirror-repeat';
  addressModeW?: 'clamp-to-edge' | 'repeat' | 'mirror-repeat';
  magFilter?: 'nearest' | 'linear';
  minFilter?: 'nearest' | 'linear';
  mipmapFilter?: 'nearest' | 'linear';
  lodMinClamp?: number;
  lodMaxClamp?: number;
  maxAnisotropy?: number;
  compare?: 'never' | 'less' | 'equal' | 'less-equal' | 'greater' | 'not-equal' | 'greater-equal' | 'always';
}

export type Scalar = number | 'NaN' | 'Infinity' | '-Infinity' | '-0';

export interface HostCall {
  function: string;
  arguments?: Config;
  /** In an expect: also time the host, for each case's hostGbPerSecond. */
  timed?: boolean;
}

export interface Fill {
  /** A number, or an expression such as "ceil(N / WG)". */
  constant?: Value;
  /** Uniform values. */
  random?: {
    /** Default 0. */
    min?: number;
    /** Default 1 for floats, 100 for integers (which reach it). */
    max?: number;
    /** Default: derived from the buffer's name. */
    seed?: number;
  };
  /** A number, or an expression such as "ceil(N / WG)". */
  expression?: Value;
  values?: Scalar[];
  /** Little-endian bytes. */
  base64?: string;
  /** The id from POST /v1/blobs. */
  blob?: string;
  /** The id of a NumPy .npy file, from POST /v1/blobs. */
  npy?: string;
  /** One of wgtune's own functions, which fills a buffer or checks an output on the host. */
  host?: HostCall;
}

export interface BufferSpec {
  type?: ScalarType;
  /** A number, or an expression such as "ceil(N / WG)". */
  length?: Value;
  /** In place of type and length. Its elements are its texels' channels, row by row. */
  texture?: TextureSpec;
  /** The fields of WebGPU's GPUSamplerDescriptor, with its defaults. */
  sampler?: SamplerSpec;
  /** The contents of a buffer, in exactly one form. */
  fill?: Fill;
  /** In place of type, length and fill: a struct, vector or scalar of expressions. */
  value?: unknown;
  /** The contents after a run are the result, and get checked. */
  output?: boolean;
  /** The contents of a buffer, in exactly one form. */
  expect?: Fill;
  /** For this output, in place of verify's. */
  atol?: number;
  /** For this output, in place of verify's. */
  rtol?: number;
  /** The output's elements may come in any order. They are those of the variable's array. */
  unordered?: boolean;
  /** Working memory, whose length may depend on parameters. */
  scratch?: boolean;
  /** Makes this many scratch buffers, bound as "name[r]". Their length and fill see level, from 0. */
  levels?: Value;
}

export type Text = string | string[];

export type BufferChoiceSpec =
  | string
  | string[]
  | {
      of: string[];
      /** A number, or an expression such as "ceil(N / WG)". */
      index: Value;
    };

export interface RangeSpec {
  /** A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an index of its own. */
  buffer: BufferChoiceSpec;
  /** A number, or an expression such as "ceil(N / WG)". */
  offset?: Value;
  /** A number, or an expression such as "ceil(N / WG)". */
  size?: Value;
}

export interface ViewSpec {
  /** A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an index of its own. */
  texture: BufferChoiceSpec;
  /** A number, or an expression such as "ceil(N / WG)". */
  baseMipLevel?: Value;
  /** A number, or an expression such as "ceil(N / WG)". */
  mipLevelCount?: Value;
  /** A number, or an expression such as "ceil(N / WG)". */
  baseArrayLayer?: Value;
  /** A number, or an expression such as "ceil(N / WG)". */
  arrayLayerCount?: Value;
}

export type BindSpec =
  | string
  | string[]
  | {
      of: string[];
      /** A number, or an expression such as "ceil(N / WG)". */
      index: Value;
    }
  | RangeSpec
  | ViewSpec;

export interface LaunchSpec {
  /** Items: A number, or an expression such as "ceil(N / WG)". */
  workgroups?: Value[];
  /** In place of workgroups: three u32 counts, at an offset in bytes (default 0). */
  indirect?: {
    /** A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an index of its own. */
    buffer: BufferChoiceSpec;
    /** A number, or an expression such as "ceil(N / WG)". */
    offset?: Value;
  };
  entryPoint?: string;
  /** A shader of its own, in place of the engine's. */
  source?: Text;
  /** The source's path, for diagnostics and relative includes. */
  sourceName?: string;
  /** The name of an override to its value, for this dispatch alone. */
  overrides?: Config;
  /** In place of workgroups: sets a buffer or a range to zeros. */
  clear?:
    | string
    | string[]
    | {
        of: string[];
        /** A number, or an expression such as "ceil(N / WG)". */
        index: Value;
      }
    | RangeSpec;
  /** In place of workgroups: copies a buffer or a range to another buffer. */
  copy?: {
    from:
      | string
      | string[]
      | {
          of: string[];
          /** A number, or an expression such as "ceil(N / WG)". */
          index: Value;
        }
      | RangeSpec;
    to:
      | string
      | string[]
      | {
          of: string[];
          /** A number, or an expression such as "ceil(N / WG)". */
          index: Value;
        }
      | RangeSpec;
  };
  /** Variable name to buffer. */
  bind?: {
    /** A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an index of its own. Or a range of a buffer, or a view of a texture. */
    [k: string]: BindSpec;
  };
  /** Variable name to a value of its own, in place of a buffer. */
  values?: { [k: string]: unknown };
  /** How often to launch it. Its other fields see r, from 0. */
  repeat?: Value;
  /** Another name for r, which an inner repeat does not hide. */
  as?: string;
  /** Run it once before the others, untimed. It may write only scratch. */
  setup?: boolean;
}

export interface DispatchSpec extends LaunchSpec {
  /** Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these. */
  dispatches?: (LaunchSpec & {
    /** Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these. */
    dispatches?: LaunchSpec[];
  })[];
}

export interface VariantSpec {
  config: Config;
  /** WGSL, whole or as lines. */
  source: Text;
  /** The source's path, for diagnostics and relative includes. */
  sourceName?: string;
  /** In order; together they are the timed unit. */
  dispatches?: DispatchSpec[];
}

export interface ParameterRange {
  from: number;
  to: number;
  /** Default 1. */
  step?: number;
  factor?: number;
}

export type WorkgroupSizeSpec =
  | Value[]
  | {
      /** Items: A number, or an expression such as "ceil(N / WG)". */
      [k: string]: Value[];
    };

export type RewriteSpec = boolean | 'drop-in';

export interface EngineSpec {
  name: string;
  /** WGSL, whole or as lines. */
  source?: Text;
  /** The source's path, for diagnostics and relative includes. */
  sourceName?: string;
  /** WGSL that is put before the source, and before each dispatch's own. */
  prelude?: Text;
  /** The prelude's path, for diagnostics. */
  preludeName?: string;
  derived?: Config;
  /** In order; together they are the timed unit. */
  dispatches?: DispatchSpec[];
  /** In place of source: one source for each config. */
  variants?: VariantSpec[];
  parameters?: { [k: string]: Value[] | ParameterRange };
  /** Replaces the arguments of the source's @workgroup_size: in every entry point, or in those named. */
  workgroupSize?: WorkgroupSizeSpec;
  /** Items: A number, or an expression such as "ceil(N / WG)". */
  restrictions?: Value[];
  default?: Config;
  /** Also search rewritten forms of the source. With "drop-in", only those that keep its grid. */
  rewrite?: RewriteSpec;
}

export interface KernelSpec {
  /** WGSL, whole or as lines. */
  source?: Text;
  /** The source's path, for diagnostics and relative includes. */
  sourceName?: string;
  /** WGSL that is put before the source, and before each dispatch's own. */
  prelude?: Text;
  /** The prelude's path, for diagnostics. */
  preludeName?: string;
  derived?: Config;
  /** In order; together they are the timed unit. */
  dispatches: DispatchSpec[];
}

export interface PartSpec {
  name: string;
  problem?: Config;
  /** Overrides of problem. Each is tuned. */
  cases?: Config[];
  /** Lists of numbers that expressions can index. */
  tables?: { [k: string]: number[] };
  buffers?: { [k: string]: BufferSpec };
  /** What #include can find: path to text. */
  files?: {
    /** WGSL, whole or as lines. */
    [k: string]: Text;
  };
  engines: EngineSpec[];
  verify?: {
    /** Default 1e-5 for f32, 1e-3 for f16, and more where large sums cancel. */
    atol?: number;
    /** Default 1e-4 for f32, 1e-2 for f16. */
    rtol?: number;
    reference?: KernelSpec;
    /** Default true. False skips the audit of the winner. */
    audit?: boolean;
  };
  /** The work of one run, for stating rates. */
  throughput?: {
    /** A number, or an expression such as "ceil(N / WG)". */
    bytes?: Value;
    /** A number, or an expression such as "ceil(N / WG)". */
    flops?: Value;
  };
}

export type Statistic = 'min' | 'mean' | 'median' | 'robust-mean';

export interface TimingSpec {
  strategy?: 'auto' | 'run-until-stable' | 'fixed-average' | 'halt';
  /** Untimed runs before each round. */
  warmupIterations?: number;
  /** Each repeats the warm-up and the rule. */
  rounds?: number;
  /** Sleep for this share of a batch's time. */
  coolDownPercent?: number;
  cache?: 'hot' | 'cold';
  /** For one trial: compiling counts, waiting for the device does not. */
  timeoutSeconds?: number;
  statistic?: Statistic;
  /** run-until-stable: the most samples. */
  maxIterations?: number;
  /** run-until-stable: how many of the latest samples must agree. */
  windowSize?: number;
  /** run-until-stable: the bound on the window's coefficient of variation. */
  stabilityThreshold?: number;
  /** fixed-average: the number of samples. */
  iterations?: number;
  /** Go on until this many runs, whatever the maximums say. */
  minRuns?: number;
  /** Stop at this many runs, once the minimums are met. */
  maxRuns?: number;
  minSeconds?: number;
  maxSeconds?: number;
}

export interface SearchSpec {
  strategy?: 'auto' | 'exhaustive' | 'random' | 'descent' | 'genetic' | 'annealing';
  /** For each case. Default 1000; no limit under exhaustive. */
  maxTrials?: number;
  /** For the whole job. Default: no limit. */
  maxSeconds?: number;
  /** End after this many trials in a row that gain under 1 %. Default: 120 with rewrite, else no limit. */
  patience?: number;
  seed?: number;
  /** Default true: start from what earlier jobs of this name found. */
  warmStart?: boolean;
  /** descent: when to stop starting anew. A run is one descent. */
  restarts?: {
    /** Go on until this many runs, whatever the maximums say. */
    minRuns?: number;
    /** Stop at this many runs, once the minimums are met. */
    maxRuns?: number;
    minSeconds?: number;
    maxSeconds?: number;
  };
  /** descent: a preset that restarts for this long. */
  atLeastSeconds?: number;
  /** descent: a preset that makes this many descents. The default, at 1. */
  atLeastRestarts?: number;
  /** descent: pairs of parameters that may step together. Default: those that a restriction ties. */
  coupled?: string[][];
}

export type TargetSpec = 'default' | { limits?: { [k: string]: number }; features?: string[] };

export interface BufferTypes {
  [k: string]: string;
}

export type Labels = string[] | BufferTypes;

export interface JobSpec {
  /** Required, unless a workload gives its own. */
  name?: string;
  problem?: Config;
  /** Overrides of problem. Each is tuned. */
  cases?: Config[];
  /** Lists of numbers that expressions can index. */
  tables?: { [k: string]: number[] };
  buffers?: { [k: string]: BufferSpec };
  /** What #include can find: path to text. */
  files?: {
    /** WGSL, whole or as lines. */
    [k: string]: Text;
  };
  engines?: EngineSpec[];
  verify?: {
    /** Default 1e-5 for f32, 1e-3 for f16, and more where large sums cancel. */
    atol?: number;
    /** Default 1e-4 for f32, 1e-2 for f16. */
    rtol?: number;
    reference?: KernelSpec;
    /** Default true. False skips the audit of the winner. */
    audit?: boolean;
  };
  /** The work of one run, for stating rates. */
  throughput?: {
    /** A number, or an expression such as "ceil(N / WG)". */
    bytes?: Value;
    /** A number, or an expression such as "ceil(N / WG)". */
    flops?: Value;
  };
  /** In place of engines: each is tuned on its own. */
  parts?: PartSpec[];
  /** In place of buffers and engines. GET /v1/workloads has the fields. */
  workload?: { name: string; [k: string]: unknown };
  /** Names whose whole values are written in the shader as floats, unless it needs an integer there. Default: those that the job writes with a point, as in 2.0. */
  floats?: string[];
  timing?: TimingSpec;
  search?: SearchSpec;
  /** The engines to run. */
  only?: string[];
  /** The device to ship on: WebGPU's defaults, or these over them. A config that needs more is unsupported. */
  target?: TargetSpec;
  /** Run only the engines' defaults. Look-ups then do not learn of the job's winners. */
  defaultOnly?: boolean;
  maxScratchBytes?: number;
  /** A device id, or part of a device's name. */
  device?: string;
  /** Default true: a trial that was measured before is not run again. */
  reuse?: boolean;
  /** Keep the winner's output buffers for download. */
  keepOutputs?: boolean;
  /** Higher first. */
  priority?: number;
  /** Free tags. A map is filtered by "key" or "key=value". */
  labels?: Labels;
  /** Gets a signed POST at the job's end. The operator must allow its host. */
  callbackUrl?: string;
}

export type JobStatus = 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled';

export type Verification = 'expected' | 'reference' | 'baseline' | 'none';

export interface DeviceSummary {
  id: string;
  name: string;
  software: boolean;
  driver: string;
  /** wall-clock where the device has no timestamps. */
  timer: 'timestamp' | 'wall-clock';
}

export interface Progress {
  /** Allowed configs, over all engines that run. */
  space: number;
  /** True where space is an estimate. */
  estimated?: boolean;
  /** How many trials the space and the budget allow. */
  planned: number;
  /** Trials that have ended, failed ones included. */
  done: number;
  failed: number;
  reused: number;
  etaSeconds?: number;
  casesDone?: number;
  /** Where descent stands between the bounds of its restarts. */
  position?: string;
}

export interface Requirements {
  /** For requiredLimits. */
  limits: { [k: string]: number };
  /** For requiredFeatures. */
  features: string[];
  /** To look for in wgslLanguageFeatures. They need no request. */
  languageFeatures?: string[];
  /** Limits whose use could not be read from the source. */
  unknown?: string[];
}

export interface Notice {
  code: string;
  message: string;
}

export interface AuditSummary {
  /** Its hazards, and what could not be audited. The job's warnings have them too. */
  warnings: Notice[];
  /** True where races were sought on only a part of its accesses. */
  sampled: boolean;
}

export interface Best {
  engine: string;
  config: Config;
  timeMs: number;
  /** Half the width of a 95 % interval around timeMs. */
  uncertaintyMs?: number;
  /** What a config needs beyond WebGPU's defaults. */
  requires?: Requirements;
  audit?: AuditSummary;
  /** The default config's time over this one's. Exactly 1 where no gain is sure. */
  speedup?: number;
  /** Configs that the samples cannot tell from this one. */
  ties?: {
    engine: string;
    config: Config;
    timeMs: number;
    /** Half the width of a 95 % interval around timeMs. */
    uncertaintyMs?: number;
  }[];
  /** With throughput.bytes. */
  gbPerSecond?: number;
  /** With throughput.flops. */
  tflops?: number;
  /** With cases: its mean speed relative to the default, or else to each case's best. */
  meanShare?: number;
  /** With cases: the lowest of those relative speeds. */
  worstShare?: number;
}

export interface EngineResult {
  name: string;
  /** Null where the engine has no ok trial. */
  rank: number | null;
  best?: Best;
  failed: number;
}

export interface CaseResult {
  problem: Config;
  /** Its problem lacks the values that all cases share, and long texts are cut. /spec has them. */
  shortened?: boolean;
  best?: Best;
  /** How the job's best does in this case. */
  common?: { timeMs: number; share: number };
  /** With a timed host check: the same work on the host. */
  hostGbPerSecond?: number;
  error?: Notice;
}

export interface PartResult {
  name: string;
  best?: Best;
  engines: EngineResult[];
  cases?: CaseResult[];
  error?: Notice;
}

export interface TimerTotal {
  ms: number;
  runs: number;
}

export interface Job {
  id: string;
  name: string;
  status: JobStatus;
  problem: Config;
  priority: number;
  /** Free tags. A map is filtered by "key" or "key=value". */
  labels: Labels;
  requestedDevice?: string;
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
  /** Since then, only its winning and leading trials are kept. */
  trialsClearedAt?: string;
  verification: Verification;
  device?: DeviceSummary;
  progress: Progress;
  best?: Best;
  /** In submitted order. */
  engines: EngineResult[];
  cases?: CaseResult[];
  /** With several, the job has no best or engines of its own. */
  parts?: PartResult[];
  warnings: Notice[];
  error?: Notice;
  /** Wall time by phase. Phases overlap, so they add up to more than total. */
  phasesMs?: { [k: string]: number };
  /** Time on the device's clock, by timer. */
  timers?: { [k: string]: TimerTotal };
  /** Batches of samples that the clock guard took again. */
  retakes?: number;
  /** Shaders compiled. Configs and cases with the same one share it. */
  compiles?: number;
}

export type TrialStatus =
  'ok' | 'unsupported' | 'compile-error' | 'runtime-error' | 'wrong-result' | 'timeout' | 'device-lost';

export type Hazard = 'mismatch' | 'out-of-bounds' | 'unstable';

export interface PassingTolerance {
  atol: number;
  rtol?: number;
}

export interface TrialError {
  message: string;
  /** Why the status is wrong-result. */
  cause?: Hazard;
  /** The included file that the line is in, or else the sourceName. */
  file?: string;
  /** In the source as submitted, from 1. */
  line?: number;
  column?: number;
  /** The text of that line. */
  sourceLine?: string;
  /** The name of the limit that was passed. */
  limit?: string;
  /** The limit's value. */
  value?: number;
  /** The value asked for. */
  requested?: number;
  /** The feature that the device or the target lacks. */
  feature?: string;
  buffer?: string;
  /** The shader's variable that is overrun or raced on. */
  variable?: string;
  /** With out-of-bounds: the length that index is past. */
  length?: number;
  /** The first element that differs, or the lowest index out of bounds. */
  index?: number;
  /** In a struct, the name of that element's member. */
  member?: string;
  /** In a texture, that element's coordinates. */
  texel?: number[];
  /** In a texture, its channel: r, g, b, a, or * for a packed texel. */
  channel?: string;
  /** In a texture that has several, its level. */
  mipLevel?: number;
  got?: Scalar;
  want?: Scalar;
  mismatches?: number;
  /** The largest absolute error among them. "Infinity" where one is a NaN or an infinity. */
  maxError?: Scalar;
  /** After a near miss: the output would pass with either of these as its own. */
  passingTolerance?: PassingTolerance;
  /** On a first baseline that other configs outvoted: the baseline that replaced it. */
  outvotedBy?: { engine: string; config: Config };
  /** The timed run that failed, from 0. */
  iteration?: number;
}

export interface Trial {
  engine: string;
  config: Config;
  part?: string;
  /** Its position in the job's cases. */
  case?: number;
  status: TrialStatus;
  /** The job's statistic of the samples. Only where ok. */
  timeMs?: number;
  /** Half the width of a 95 % interval around timeMs. */
  uncertaintyMs?: number;
  /** In order, warm-up left out. */
  samplesMs: number[];
  converged: boolean;
  /** Its timing stopped early, as it was not among the leaders. */
  dropped?: boolean;
  /** Its samples come from the interleaved finals. */
  finalist?: boolean;
  /** The same for trials whose samples come from the same rounds, and so are paired. */
  finalsId?: string;
  /** How many runs shared a timed span, where several did. */
  runsPerSample?: number;
  /** How slow the sentinel was, where drift could not be avoided. */
  slowdown?: number;
  /** The job that it was taken from, rather than run. */
  reusedFrom?: string;
  /** The device's id, where a long job was distributed to another. */
  measuredOn?: string;
  compileMs: number;
  /** What a config needs beyond WebGPU's defaults. */
  requires?: Requirements;
  error?: TrialError;
}

export interface Failure extends Trial {
  jobId: string;
  /** The job's name. */
  name: string;
  /** The device's id. */
  device: string;
}

export interface FailureGroup {
  /** The jobs' name. */
  name: string;
  engine: string;
  status: TrialStatus;
  cause: string;
  count: number;
  /** The parameter values that all of them have. */
  shared: Config;
  /** The values among them, of each parameter that has few. */
  values: { [k: string]: Value[] };
  /** For mismatches: the range of the trials' maxError. */
  maxErrors?: { least: Scalar; most: Scalar };
  /** After a near miss: the output would pass with either of these as its own. */
  passingTolerance?: PassingTolerance;
  example: Failure;
}

export interface Recommendation {
  match: 'exact' | 'nearest';
  engine: string;
  config: Config;
  /** At the stored problem. With device=all, the mean over the devices. */
  timeMs: number;
  /** What a config needs beyond WebGPU's defaults. */
  requires?: Requirements;
  verification?: Verification;
  /** What the audit found in the winner, whose job had no config without it. It is not safe to ship. */
  hazard?: Hazard;
  /** The element type or the texture format of each of the job's buffers, scratch ones left out. */
  types?: BufferTypes;
  problem: Config;
  jobId: string;
  part?: string;
  case?: number;
  /** The name of the device, or "all". */
  device: string;
  /** With device=all: whether any of the devices has audited it. */
  audited?: boolean;
  /** With device=all: the mean share of each device's best speed. */
  meanShare?: number;
  worstShare?: number;
  devices?: { name: string; jobId: string; problem: Config; timeMs: number; share: number }[];
}

export interface Binding {
  variable: string;
  group: number;
  binding: number;
  type: 'uniform' | 'storage' | 'read-only-storage' | 'texture' | 'storage-texture' | 'sampler';
  buffer: string;
  /** With size: the range that is bound, in bytes. */
  offset?: number;
  size?: number;
  format?: TextureFormat;
  viewDimension?: '1d' | '2d' | '2d-array' | 'cube' | 'cube-array' | '3d';
  /** With the next three: the view. Absent where that is the whole texture. */
  baseMipLevel?: number;
  mipLevelCount?: number;
  baseArrayLayer?: number;
  arrayLayerCount?: number;
  /** Set where the variable is a depth texture. */
  sampleType?: 'depth';
  /** Of a storage texture. */
  access?: 'write-only' | 'read-only' | 'read-write';
  /** The fields of WebGPU's GPUSamplerDescriptor, with its defaults. */
  sampler?: SamplerSpec;
}

export interface TextureShape {
  format: TextureFormat;
  /** Default: by the number of sizes, and with three by the source. A 2d texture with three is an array. */
  dimension: TextureDimension;
  /** Width, height, and depth or layers. */
  size: number[];
  /** Absent where there is one. */
  mipLevels?: number;
}

export interface Kernel {
  engine: string;
  config: Config;
  problem: Config;
  /** What a config needs beyond WebGPU's defaults. */
  requires: Requirements;
  /** WGSL with every value baked in: the engine's, or else the first dispatch's. */
  source: string;
  /** What the audit found of this config. Absent where it was not audited. */
  warnings?: Notice[];
  dispatches: LaunchSpec[];
  /** What each dispatch binds. */
  bindings: Binding[][];
  /** What to pass to setImmediates. Absent where no dispatch uses a var<immediate>. */
  immediates?: {
    /** A position in dispatches. */
    dispatch: number;
    variable: string;
    buffer: string;
    /** The pipeline layout's immediateSize: so many of the buffer's bytes. */
    size: number;
  }[];
  buffers: {
    [k: string]: {
      bytes: number;
      /** The packed contents of a value. */
      base64?: string;
      texture?: TextureShape;
      /** The fields of WebGPU's GPUSamplerDescriptor, with its defaults. */
      sampler?: SamplerSpec;
    };
  };
}

export interface Device extends TableDevice {
  id: string;
  driver: string;
  /** wall-clock where the device has no timestamps. */
  timer: 'timestamp' | 'wall-clock';
  features: string[];
  /** What runs WebGPU on it. */
  runtime: 'dawn' | 'browser';
  /** Why a browser times nothing for now: its tab is hidden, or it has slowed. */
  paused?: 'hidden' | 'cooling';
  /** The one by which a browser last joined. */
  invitation?: { id: string; name: string };
  /** Whether a live worker holds it. */
  online: boolean;
}

export interface Invitation {
  id: string;
  name: string;
  autoStart: boolean;
  createdAt: string;
  expiresAt: string;
  /** The device that last opened its link. */
  deviceId?: string;
}

export interface TableDevice {
  name: string;
  vendor: string;
  /** As GPUAdapterInfo gives it, such as "hopper". */
  architecture?: string;
  software: boolean;
  limits: { [k: string]: number };
  browser?: { name: string; version: string };
  /** What a browser calls its GPU. */
  adapterName?: string;
}

export interface TableRules {
  /** In order. */
  derived: {
    name: string;
    /** A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands. */
    formula: unknown;
  }[];
  /** Items: A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands. */
  restrictions: unknown[];
  /** Each must be whole, above 0 and within the device's limit. */
  workgroups: unknown[];
  /** The limits that these formulas read. */
  limits: string[];
}

export interface TableChoice {
  engine: string;
  config: Config;
  timeMs: number;
  /** What a config needs beyond WebGPU's defaults. */
  requires?: Requirements;
  /** A position in the table's rules. */
  rules: number;
  /** The cases of its job in which it failed, and problems at which it is wrong. */
  failedAt?: Config[];
}

export interface TableWinner extends TableChoice {
  /** The name of one of the table's devices. */
  device: string;
  part?: string;
  problem: Config;
  jobId: string;
  case?: number;
  verification?: Verification;
  /** What the audit found in the winner, whose job had no config without it. It is not safe to ship. */
  hazard?: Hazard;
  /** The element type or the texture format of each of the job's buffers, scratch ones left out. */
  types?: BufferTypes;
  /** Configs that require less, fastest first. */
  fallbacks?: TableChoice[];
}

export interface WinnerTable {
  format: 'wgtune-winners';
  /** 1. It rises only where an earlier picker would misread the table. */
  version: number;
  name: string;
  /** A workload's values for what a problem leaves out, in order. */
  defaults?: {
    name: string;
    /** A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands. */
    formula: unknown;
  }[];
  /** One for each model. */
  devices: TableDevice[];
  /** What decides whether a config is allowed for a problem. */
  rules: TableRules[];
  /** One for each model, part, problem and set of types. Checked ones first, and then the latest. */
  winners: TableWinner[];
}

export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  errors?: {
    /** A JSON Pointer into the job. */
    pointer: string;
    message: string;
  }[];
}

export interface Refusal {
  content: { 'application/problem+json': Problem };
}

export interface PageQuery {
  limit?: number;
  /** The nextCursor of the page before. */
  cursor?: string;
}

export interface T4File {
  schema_version: string;
  metadata: { [k: string]: unknown };
  results: { [k: string]: unknown }[];
}

export type FailureStatus =
  'unsupported' | 'compile-error' | 'runtime-error' | 'wrong-result' | 'timeout' | 'device-lost';

export interface WorkloadInfo {
  name: string;
  description: string;
  /** The JSON Schema of a job's workload field. */
  schema: { [k: string]: unknown };
}

export interface NewInvitation extends Invitation {
  /** The link. It holds a secret that is not stored, so no other reply has it. */
  url: string;
}

export interface InvitationRequest {
  /** The start of the device's name, by which jobs ask for it. Default: "guest". */
  name?: string;
  /** Default false: the page waits for a click. */
  autoStart?: boolean;
  /** Default: WGTUNE_INVITATION_SECONDS, or else a day. */
  expiresInSeconds?: number;
}

export interface Paths {
  '/v1/jobs': {
    /** Post a job */
    post: {
      parameters: {
        header?: {
          /** Posting again under a key gives the same job. */
          'idempotency-key'?: string;
        };
      };
      requestBody: Json<JobSpec>;
      responses: { 202: Json<Job>; default: Refusal };
    };
    /** List jobs */
    get: {
      parameters: {
        query?: PageQuery & {
          status?: JobStatus;
          name?: string;
          label?: string;
          /** next: by priority, and then oldest first, as a queue runs. */
          order?: 'newest' | 'next';
        };
      };
      responses: { 200: Json<Page<Job>>; default: Refusal };
    };
  };
  '/v1/jobs/{id}': {
    /** Read a job, or wait for its end */
    get: {
      parameters: {
        query?: {
          /** Hold the reply this many seconds at most. */
          wait?: number;
        };
        path: { id: string };
      };
      responses: { 200: Json<Job>; default: Refusal };
    };
    /** Stop a job and remove it */
    delete: { parameters: { path: { id: string } }; responses: { 204: { content?: never }; default: Refusal } };
  };
  '/v1/jobs/{id}/cancel': {
    /** Stop a job and keep its trials */
    post: { parameters: { path: { id: string } }; responses: { 200: Json<Job>; default: Refusal } };
  };
  '/v1/jobs/{id}/spec': {
    /** Read a job as it is run */
    get: { parameters: { path: { id: string } }; responses: { 200: Json<JobSpec>; default: Refusal } };
  };
  '/v1/jobs/{id}/events': {
    /** Follow a job's trials and status */
    get: {
      parameters: {
        path: { id: string };
        header?: {
          /** The whole number that is the id of the last event received. */
          'last-event-id'?: string;
        };
      };
      responses: { 200: { content: { 'text/event-stream': string } }; 204: { content?: never }; default: Refusal };
    };
  };
  '/v1/jobs/{id}/trials': {
    /** List a job's trials */
    get: {
      parameters: {
        query?: PageQuery & {
          status?: TrialStatus;
          engine?: string;
          part?: string;
          /** A position in the job's cases. */
          case?: number;
          /** As they ended, or fastest first. */
          sort?: 'order' | 'time';
          /** csv and t4 are files of all the trials that match, unless a limit is given. */
          format?: 'json' | 'csv' | 't4';
        };
        path: { id: string };
      };
      responses: {
        200: { content: { 'application/json': Page<Trial> | T4File; 'text/csv': string } };
        default: Refusal;
      };
    };
  };
  '/v1/jobs/{id}/failures': {
    /** List a job's failed trials */
    get: {
      parameters: {
        query?: PageQuery & {
          part?: string;
          /** A position in the job's cases. */
          case?: number;
          status?: FailureStatus;
          engine?: string;
          group?: 'cause';
        };
        path: { id: string };
      };
      responses: { 200: Json<Page<Failure | FailureGroup>>; default: Refusal };
    };
  };
  '/v1/failures': {
    /** List the failed trials of all jobs */
    get: {
      parameters: {
        query?: PageQuery & {
          name?: string;
          device?: string;
          status?: FailureStatus;
          engine?: string;
          group?: 'cause';
        };
      };
      responses: { 200: Json<Page<Failure | FailureGroup>>; default: Refusal };
    };
  };
  '/v1/jobs/{id}/kernel': {
    /** Read the winner, ready to ship */
    get: {
      parameters: {
        query?: {
          /** May be left out where there is one. */
          part?: string;
          /** A position in the job's cases. */
          case?: number;
          /** With case: its own best (the default), or the job's. */
          config?: 'own' | 'common';
        };
        path: { id: string };
      };
      responses: { 200: Json<Kernel>; default: Refusal };
    };
  };
  '/v1/jobs/{id}/outputs/{buffer}': {
    /** Download one of the winner's outputs */
    get: {
      parameters: {
        query?: {
          /** May be left out where there is one. */
          part?: string;
          /** A position in the job's cases. */
          case?: number;
        };
        path: { id: string; buffer: string };
      };
      responses: { 200: { content: { 'application/octet-stream': Blob } }; default: Refusal };
    };
  };
  '/v1/best': {
    /** Look up the best known config */
    get: {
      parameters: {
        query: {
          name: string;
          /** May be left out where there is one. */
          part?: string;
          /** JSON, such as {"N":1024}. */
          problem?: string;
          /** The types that buffers must have. JSON, such as {"y":"f32"}. */
          types?: string;
          /** An id, part of a name, or "all". */
          device?: string;
        };
      };
      responses: { 200: Json<Recommendation>; default: Refusal };
    };
  };
  '/v1/winners': {
    /** Export the winners of a name, by device and problem */
    get: {
      parameters: {
        query: {
          name: string;
          /** An id, or part of a name. Default: all. */
          device?: string;
        };
      };
      responses: { 200: Json<WinnerTable>; default: Refusal };
    };
  };
  '/v1/blobs': {
    /** Upload data for a fill or an expect */
    post: {
      parameters: { query?: never };
      requestBody: { content: { 'application/octet-stream': Blob } };
      responses: {
        201: {
          content: {
            'application/json': {
              /** The id from POST /v1/blobs. */
              id: string;
              bytes: number;
            };
          };
        };
        default: Refusal;
      };
    };
  };
  '/v1/workloads': {
    /** List the built-in workloads */
    get: { parameters: { query?: PageQuery }; responses: { 200: Json<Page<WorkloadInfo>>; default: Refusal } };
  };
  '/metrics': {
    /** Read metrics, for Prometheus */
    get: { parameters: { query?: never }; responses: { 200: { content: { 'text/plain': string } }; default: Refusal } };
  };
  '/v1/devices': {
    /** List devices */
    get: { parameters: { query?: PageQuery }; responses: { 200: Json<Page<Device>>; default: Refusal } };
  };
  '/healthz': {
    /** Is the API alive? */
    get: {
      parameters: { query?: never };
      responses: { 200: { content: { 'application/json': { status: 'ok' } } }; default: Refusal };
    };
  };
  '/readyz': {
    /** Is it able to run a job? */
    get: {
      parameters: { query?: never };
      responses: { 200: { content: { 'application/json': { status: 'ok' } } }; default: Refusal };
    };
  };
  '/v1/invitations': {
    /** Make a link by which a browser becomes a device */
    post: {
      parameters: { query?: never };
      requestBody: Json<InvitationRequest>;
      responses: { 201: Json<NewInvitation>; default: Refusal };
    };
    /** List invitations */
    get: { parameters: { query?: PageQuery }; responses: { 200: Json<Page<Invitation>>; default: Refusal } };
  };
  '/v1/invitations/{id}': {
    /** Withdraw an invitation, and disconnect its guest */
    delete: { parameters: { path: { id: string } }; responses: { 204: { content?: never }; default: Refusal } };
  };
}
