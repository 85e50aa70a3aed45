import { unionOf } from '../../plan/target/requirements.js';
import type { Best, CaseResult, EngineResult, JobResult, Notice } from '../../spec/results/job.js';
import { mean } from '../../timing/statistics.js';
import { at, sum } from '../../util/collections.js';
import { auditOf } from './audit-summary.js';
import type { CaseResults } from './case-results.js';
import { type CommonConfig, chooseCommon, judge } from './common-configs.js';
import { isDefault } from './ranking.js';

/** rocRAND's bound, under which a case counts as slower than it was. */
const REGRESSION_SHARE = 0.98;
const MAX_NAMED_CASES = 8;

type Summary = Pick<JobResult, 'best' | 'engines' | 'cases' | 'warnings'>;

const DATA_LIMITS = new Set(['maxStorageBufferBindingSize', 'maxBufferSize', 'memory']);

/** The cases that one config has to serve: all but those whose data the device cannot hold. */
export function possibleCases(cases: readonly CaseResults[]): CaseResults[] {
  const isTooLarge = ({ ranking: { ranked, size, inOrder } }: CaseResults): boolean =>
    size > 0 &&
    ranked.length === 0 &&
    inOrder.some(({ trial }) => DATA_LIMITS.has(trial.error?.limit ?? '')) &&
    inOrder.every(({ trial }) => trial.status === 'unsupported');
  return cases.filter((each) => !isTooLarge(each));
}

/** A job with cases, while no config can yet be said to serve them all. */
export function summariseSoFar(cases: readonly CaseResults[], engineNames: string[]): Summary {
  const engines = engineNames.map((name): EngineResult => {
    return { name, rank: null, failed: sum(cases.map(({ ranking }) => ranking.failedOf(name))) };
  });
  return { engines, cases: cases.map((results) => results.summary()), warnings: [] };
}

/** A job with cases, at its end. */
export function summariseCases(all: readonly CaseResults[], engineNames: string[]): Summary {
  const cases = possibleCases(all);
  const { commonConfigs, usual } = judge(cases.map(({ ranking }) => ranking));
  const complete = commonConfigs.filter(({ isComplete }) => isComplete);
  const { isSoftware } = at(all, 0).ranking;
  const chosen = chooseCommon(complete, usual, isSoftware);
  const bestOf = (name: string): CommonConfig | undefined => {
    if (name === chosen?.engineName) return chosen;
    const own = complete.filter(({ engineName }) => engineName === name);
    return chooseCommon(
      own,
      own.find(({ entry }) => isDefault(entry)),
      isSoftware,
    );
  };
  const asBest = ({ entry, entries, score, shares }: CommonConfig): Best => ({
    engine: entry.trial.engine,
    config: entry.trial.config,
    timeMs: mean(entries.map((each) => each?.trial.timeMs ?? 0)),
    requires: unionOf(entries.map((each) => each?.trial.requires)),
    // Where the default won, another engine's lead was too small to claim.
    speedup: usual && (chosen === usual ? Math.min(1, score) : score),
    meanShare: score,
    worstShare: Math.min(...shares),
    audit: auditOf(entries),
  });
  // Engines that are ok somewhere, but have no config for all cases, come after those that have one.
  const okSomewhere = all.flatMap(({ ranking }) => ranking.ranked.map(({ engine }) => engine.name));
  const ordered = chosen ? [chosen, ...complete] : [];
  const order = [...new Set([...ordered.map(({ engineName }) => engineName), ...okSomewhere])];
  const engines = summariseSoFar(all, engineNames).engines.map((engine) => {
    const own = bestOf(engine.name);
    return { ...engine, rank: order.indexOf(engine.name) + 1 || null, best: own && asBest(own) };
  });
  const summaries = all.map((results): CaseResult => {
    const position = cases.indexOf(results);
    const timeMs = chosen?.entries[position]?.trial.timeMs;
    return {
      ...results.summary(),
      common: chosen && timeMs ? { timeMs, share: at(chosen.shares, position) } : undefined,
    };
  });
  return {
    best: chosen && asBest(chosen),
    engines,
    cases: summaries,
    warnings: warningsFor(summaries, usual !== undefined),
  };
}

function warningsFor(cases: CaseResult[], isAgainstDefault: boolean): Notice[] {
  const name = (holds: (result: CaseResult) => boolean): string => {
    const indexes = cases.flatMap((result, index) => (holds(result) ? index : []));
    const more = indexes.length > MAX_NAMED_CASES ? ` and ${indexes.length - MAX_NAMED_CASES} more` : '';
    return indexes.slice(0, MAX_NAMED_CASES).join(', ') + more;
  };
  const failed = name(({ best }) => !best);
  const slower = name(({ common }) => (common?.share ?? 1) < REGRESSION_SHARE);
  const yardstick = isAgainstDefault ? 'the default' : "the case's own best";
  const warnings: Notice[] = [];
  if (failed) warnings.push({ code: 'case-failed', message: `No trial was ok in case ${failed}. Each has its error.` });
  if (slower) {
    const message = `The config for all cases reaches under ${REGRESSION_SHARE} of the speed of ${yardstick} in case ${slower}.`;
    warnings.push({ code: 'case-regression', message });
  }
  if (!cases.some(({ common }) => common)) {
    warnings.push({ code: 'no-common-config', message: "No config was ok in every case. Use each case's own best." });
  }
  return warnings;
}
