import type { AuditFindings, Device, Runnable, Samples } from '../../src/device/device.js';
import { JobPlan } from '../../src/plan/job/job-plan.js';
import { TrialFault } from '../../src/spec/faults.js';
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { LIMIT_NAMES } from '../../src/spec/results/device.js';
import { type History, NO_HISTORY } from '../../src/tuner/history.js';
import type { Tuned } from '../../src/tuner/options.js';
import { tune } from '../../src/tuner/tune.js';

const INFO = {
  id: 'scripted',
  name: 'Scripted GPU',
  vendor: 'none',
  driver: 'a script',
  software: false,
  timer: 'timestamp' as const,
  limits: Object.fromEntries(LIMIT_NAMES.map((name) => [name, 2 ** 16])),
  features: [],
};

/** Gives the time of the config whose `K` is this, or throws. `turn` is `trial`, or the method of a later timing. */
export type Script = (k: number, turn: string) => number;

/** Gives what the audit finds of the config whose `K` is this. */
export type AuditScript = (k: number) => Partial<AuditFindings>;

const kOf = ({ program }: Runnable): number => Number(/0u \* \(?(\d+)/.exec(program.code)[1]);

/** One engine with the configs K = 0, 1, 2 and so on. */
export function countedJob(count: number, fields = {}, engine = {}) {
  const source = `@group(0) @binding(0) var<storage, read_write> y: array<u32>;
@compute @workgroup_size(1) fn main() { y[0] = 1u + 0u * {{K}}; }`;
  const parameters = { K: Array.from({ length: count }, (_, index) => index) };
  return {
    name: 'counted',
    buffers: { y: { type: 'u32', length: 1, expect: { values: [1] } } },
    engines: [{ name: 'only', source, parameters, dispatches: [{ workgroups: [1] }], ...engine }],
    search: { strategy: 'exhaustive' },
    ...fields,
  };
}

export function scriptedDevice(script: Script, audit: AuditScript = () => ({})): Device {
  const sample = (config: Runnable, turn: string): Samples => {
    const timeMs = script(kOf(config), turn);
    return { samplesMs: [timeMs, timeMs, timeMs], converged: true };
  };
  const asFault = (error: unknown): TrialFault => {
    if (error instanceof TrialFault) return error;
    throw error;
  };
  return {
    info: INFO,
    openJob: (_meter, signal) => ({
      drift: { retakes: 0, shifted: false, comparisons: 0, interruptions: 0 },
      seesInterruptions: false,
      refusal: undefined,
      close: async () => {},
      async openCase() {
        const stopper = new AbortController();
        return {
          signal: AbortSignal.any([signal, stopper.signal]),
          parallelism: 2,
          acceptsNewConfigs: true,
          sharesSpans: false,
          async runTrial({ config }) {
            try {
              return { samples: sample(config, 'trial'), compileMs: 1, weakChecks: [] };
            } catch (error) {
              return { fault: asFault(error), compileMs: 1 };
            }
          },
          async retime({ configs, method }) {
            const samples: Samples[] = [];
            try {
              for (const { config } of configs) samples.push(sample(config, method));
              return { samples };
            } catch (error) {
              return { failedIndex: samples.length, fault: asFault(error) };
            }
          },
          precompile() {},
          expectOutputsOf: async () => {},
          audit: async ({ config }) => ({ overwritten: [], needZeros: [], ...audit(kOf(config)) }),
          captureOutputs: async () => ({ outputs: {} }),
          abort: (reason) => stopper.abort(reason),
          close: async () => {},
        };
      },
    }),
  };
}

export function planOn(job): JobPlan {
  return new JobPlan(resolveSpec(job), new Map(), INFO.limits);
}

/** Runs the real tuner on a scripted device. `records` has the last one of each config. */
export async function tuneScripted(
  job,
  script: Script,
  history: Partial<History> = {},
  signal = new AbortController().signal,
  audit?: AuditScript,
) {
  const records = new Map();
  let tuned: Tuned;
  const options = {
    device: scriptedDevice(script, audit),
    history: { ...NO_HISTORY, ...history },
    async save(saved) {
      for (const record of saved) {
        const { key, isAuditOnly, audit } = record;
        records.set(key, isAuditOnly ? { ...records.get(key), audit } : record);
      }
    },
    finish(end: Tuned) {
      tuned = end;
    },
  };
  await tune(planOn(job), options, signal);
  return { ...tuned, records: [...records.values()] };
}
