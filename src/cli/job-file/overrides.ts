import { Check } from '@sinclair/typebox/value';
import { needsStatedDefault, parameterNames, pin } from '../../space/pin.js';
import { below } from '../../spec/invalid.js';
import { EngineSpec, isRewriteParameter } from '../../spec/job/engine-spec.js';
import type { Value } from '../../spec/schema.js';
import { own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { type Fields, isFields } from './fields.js';
import { child, children, type Place, tasksOf } from './places.js';

/** Reads NAME=VALUE, where a value is a number, true, false or else text. */
export function parseAssignment(assignment: string): [string, Value] {
  const [, name, text] = /^\s*([^=\s]+)\s*=\s*(\S.*?)\s*$/s.exec(assignment) ?? [];
  if (!name || !text) throw new Error(`${quote(assignment)} must have the form NAME=VALUE, such as N=1024.`);
  if (text === 'true' || text === 'false') return [name, text === 'true'];
  return [name, Number.isFinite(Number(text)) ? Number(text) : text];
}

/**
 * Replaces values of the problem or fields of the workload, and pins parameters. A name that would change nothing is
 * refused. Gives a remark for each default that it changed.
 */
export function overrideValues(job: Fields, assignments: readonly string[]): string[] {
  const tasks = tasksOf(job);
  const problems = tasks.flatMap((task) => child(task, 'problem')).map(({ fields }) => fields);
  const engines = tasks.flatMap((task) => children(task, 'engines'));
  const [workload] = tasks.flatMap((task) => child(task, 'workload'));
  return assignments.map(parseAssignment).flatMap(([name, value]) => {
    if (tasks.some((task) => children(task, 'cases').some(({ fields }) => Object.hasOwn(fields, name)))) {
      throw new Error(`--set: the job's cases give ${quote(name)} its values. Change those.`);
    }
    const holders = problems.filter((problem) => Object.hasOwn(problem, name));
    const tuners = engines.filter(({ fields }) => parameterNames(fields).includes(name) || isOfRewriter(fields, name));
    if (holders.length + tuners.length === 0) {
      const names = [...problems.flatMap(Object.keys), ...engines.flatMap(({ fields }) => parameterNames(fields))];
      if (!workload) {
        const hint = suggest(name, new Set(names));
        throw new Error(`--set: the job's problem has no ${quote(name)}, and no engine has that parameter. ${hint}`);
      }
      holders.push(workload.fields);
    }
    for (const holder of holders) holder[name] = value;
    return tuners.flatMap((engine) => pinParameter(engine, name, value));
  });
}

function isOfRewriter({ rewrite }: Fields, name: string): boolean {
  return !!rewrite && isRewriteParameter(name);
}

/** The rewriter's parameters are added later, with the default's value beside those that are listed. */
function listForRewriter(engine: EngineSpec, name: string, value: Value): void {
  if (!engine.default && needsStatedDefault(engine, (each) => !isRewriteParameter(each)))
    engine.restrictions = [...(engine.restrictions ?? []), `${name} == ${JSON.stringify(value)}`];
  else engine.default ??= {};
  engine.parameters = { ...engine.parameters, [name]: [value] };
}

/** The default takes the value too, or it would be outside the space. */
function pinParameter({ fields, pointer }: Place, name: string, value: Value): string[] {
  // The service explains what is malformed.
  if (!Check(EngineSpec, fields)) return [];
  const ofVariants = fields.variants?.flatMap(({ config }) => own(config, name) ?? []) ?? [];
  if (ofVariants.length > 0 && !ofVariants.includes(value)) {
    const values = [...new Set(ofVariants)].join(', ');
    throw new Error(`--set: engine ${quote(fields.name)} has no variant with ${name}=${value}. It has ${values}.`);
  }
  const was = own(fields.default ?? {}, name);
  if (isOfRewriter(fields, name)) listForRewriter(fields, name, value);
  Object.assign(fields, pin(fields, name, value, below(pointer, 'parameters', name)));
  if (!fields.default) return [];
  fields.default = { ...fields.default, [name]: value };
  const remark = `The default of engine ${quote(fields.name)} has ${name}=${value} in this run, in place of ${was}.`;
  return was === undefined || was === value ? [] : [remark];
}

export function overrideMaxTrials(job: Fields, count: string): void {
  if (!/^[1-9]\d*$/.test(count)) throw new Error(`--max-trials: ${quote(count)} is not a whole number above 0.`);
  job.search ??= {};
  if (isFields(job.search)) job.search.maxTrials = Number(count);
}
