import { quote } from '../../util/suggest.js';
import { below, checkAll, invalid, mapAll } from '../invalid.js';
import { DescentFields, restartsOf } from './descent-fields.js';
import type { EngineSpec } from './engine-spec.js';
import type { Spec } from './job-spec.js';
import type { Search } from './search-spec.js';
import { checkHalt, type RuleSpec, TIMING_STRATEGIES } from './stopping-rules.js';
import { checkTarget } from './target-spec.js';
import type { Timing } from './timing-spec.js';

/** The rules between the fields of `timing`, `search` and `target` that a schema cannot state. */
export function checkSettings({ timing, search, target }: Spec, engines: EngineSpec[]): void {
  checkAll(
    () => checkTiming(timing),
    () => checkDescent(search, engines),
    () => checkTarget(target),
  );
}

function checkTiming(timing: Timing): void {
  const rule: RuleSpec = TIMING_STRATEGIES[timing.strategy];
  mapAll(Object.entries(TIMING_STRATEGIES), ([owner, { defaults }]) => {
    const foreign = Object.keys(defaults).find((field) => field in timing && !(field in rule.defaults));
    if (!foreign) return;
    const message = `${foreign} belongs to the strategy "${owner}", not "${timing.strategy}". Set that strategy, or remove it.`;
    throw invalid(below('/timing', foreign), message);
  });
  rule.check?.(timing, '/timing');
}

function checkDescent(search: Search, engines: EngineSpec[]): void {
  const given = Object.keys(DescentFields.properties).filter((field) => field in search);
  const [first, second] = given.filter((field) => field !== 'coupled');
  if (given[0] && search.strategy !== 'descent') {
    throw invalid(below('/search', given[0]), `${given[0]} belongs to the strategy "descent". Set that, or remove it.`);
  }
  if (second) throw invalid(below('/search', second), `Give either ${first} or ${second}, not both.`);
  if (search.restarts) checkHalt(restartsOf(search), '/search/restarts');
  mapAll(search.coupled ?? [], ([one = '', other = ''], index) => {
    const hasBoth = ({ parameters, variants }: EngineSpec): boolean =>
      [one, other].every((name) => Object.hasOwn({ ...parameters, ...variants?.[0]?.config }, name));
    if (one !== other && engines.some(hasBoth)) return;
    throw invalid(
      below('/search/coupled', index),
      `No engine has the two parameters ${quote(one)} and ${quote(other)}. Name two of one engine.`,
    );
  });
}
