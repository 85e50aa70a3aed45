import { isDeepStrictEqual } from 'node:util';
import type { Source } from '../../data/contents.js';
import { toleranceOf } from '../../data/scalars.js';
import type { CasePlan } from '../../plan/job/case-plan.js';
import type { Engine } from '../../plan/kernel/engine.js';
import type { ConfigPlan } from '../../plan/kernel/kernel-plan.js';
import { type KernelSource, type ShaderSource, sourcesOf } from '../../plan/kernel/sources.js';
import type { SharedBuffer } from '../../plan/program.js';
import type { DeviceSummary } from '../../spec/results/device.js';
import type { Trial } from '../../spec/results/trial.js';
import { at } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { Files } from '../../wgsl/preprocess/files.js';

/** Raise this when a change to wgtune makes earlier times or verdicts incomparable with new ones. */
const METHOD_VERSION = 1;

/** Failures that say more about the moment than about the config. */
export function isWorthRepeating({ status, error }: Trial): boolean {
  return status === 'timeout' || status === 'device-lost' || error?.limit === 'memory';
}

/** A mismatch without a cause was found under narrower tolerances, or by a NaN that may now pass. */
export function isOutdated({ status, error }: Trial): boolean {
  return status === 'wrong-result' && !error?.cause;
}

/** A blob in the form that the keys of stored trials have. */
function portable(source: Source | undefined): object | undefined {
  return source?.kind === 'blob' ? { kind: 'file', path: source.id } : source;
}

/** A buffer whose data and verdicts are as they were for stored trials keeps their key. */
function bufferKey({ contents, check }: SharedBuffer): object {
  const data = { ...contents, source: portable(contents.source) };
  if (!check) return data;
  const { stated, expected, ...rest } = check;
  const tolerance = toleranceOf(contents.type, stated);
  // Default tolerances follow the size of the output, and the same numbers, stated, do not.
  const looksDefault = isDeepStrictEqual(tolerance, toleranceOf(contents.type, {}));
  const matters = contents.layout || (looksDefault && contents.type.startsWith('f'));
  const isStated = stated.atol !== undefined || stated.rtol !== undefined;
  return { ...data, ...rest, ...tolerance, expected: portable(expected), ...(matters && isStated && { stated }) };
}

/** Covers all that a diagnostic's place depends on. A plain source keeps the key that stored trials have. */
function sourceKey({ all }: KernelSource, files: Files): string {
  const keys = all.map((source) => shaderKey(source, files));
  return keys.length === 1 ? at(keys, 0) : digest(keys);
}

function shaderKey(source: ShaderSource, files: Files): string {
  const included = files.reachableFrom(source);
  const { prelude } = source;
  if (prelude) return digest([source.name, source.text, included, prelude.name, prelude.lines]);
  return digest(
    source.name === undefined && included.length === 0 ? source.text : [source.name, source.text, included],
  );
}

/** Names what has been measured before. A key covers everything that could change an outcome. */
export class ReuseKeys {
  /** The same for two cases whose searches would go the same way. */
  readonly searchKey: string;
  readonly budget: string;
  /** The same for two cases whose times compare. */
  readonly conditionsKey: string;
  private readonly caseKey: string;
  private readonly sourceKeys: string[][];

  constructor(plan: CasePlan, { id, driver, timer }: DeviceSummary) {
    const { spec, dataset, verification, reference } = plan;
    const data = Object.entries(dataset).map(([name, buffer]) => [name, bufferKey(buffer)]);
    this.caseKey = digest({
      version: METHOD_VERSION,
      device: [id, driver, timer],
      data: Object.fromEntries(data),
      reference: verification === 'reference' && reference?.draft([]).program,
      timing: [spec.timing, plan.allowsSharedSpans],
      maxScratchBytes: spec.maxScratchBytes,
    });
    // The submitted source counts too, because a diagnostic's place is in that.
    this.sourceKeys = spec.engines.map((engine) =>
      sourcesOf(engine, '').map((source) => sourceKey(source, Files.of(spec.files))),
    );
    const { maxTrials, maxSeconds, ...method } = spec.search;
    const target = spec.target ? [{ target: spec.target }] : [];
    this.budget = JSON.stringify([maxTrials, maxSeconds]);
    this.conditionsKey = digest([this.caseKey, this.sourceKeys.flat(), ...target]);
    this.searchKey = digest([
      this.caseKey,
      plan.part,
      spec.problem,
      spec.engines,
      spec.only,
      method,
      ...(spec.files ? [spec.files] : []),
      ...(spec.floats ? [{ floats: spec.floats }] : []),
      ...target,
    ]);
  }

  /** `baseline` is the config that outputs are compared with, in a job that is verified so. */
  ofTrial(engine: Engine, { program, variant }: ConfigPlan, baseline: ConfigPlan | undefined): string {
    return digest([this.caseKey, at(at(this.sourceKeys, engine.index), variant), program, baseline?.program]);
  }
}
