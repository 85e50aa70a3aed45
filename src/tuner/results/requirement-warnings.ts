import { describeRequirements, unionOf } from '../../plan/target/requirements.js';
import type { TargetSpec } from '../../spec/job/target-spec.js';
import type { Notice, PartResult } from '../../spec/results/job.js';

/** Over all that a part offers for shipping: its best, and that of each case. */
export function requirementWarnings(
  { best, cases }: Pick<PartResult, 'best' | 'cases'>,
  target: TargetSpec | undefined,
): Notice[] {
  const requires = unionOf([{ best }, ...(cases ?? [])].map((each) => each.best?.requires));
  const [winners, needed] = [cases ? 'The winners need' : 'The winner needs', describeRequirements(requires)];
  const warnings: Notice[] = [];
  if (needed && !target) {
    const message = `${winners} more than a plain requestDevice() gives: ${needed}. Request what "requires" lists, or give the job a "target".`;
    warnings.push({ code: 'beyond-default-limits', message });
  }
  if (requires.unknown) {
    const message = `${winners} an amount of ${requires.unknown.join(', ')} that could not be read from the source, so neither "requires" nor a "target" covers that.`;
    warnings.push({ code: 'unknown-requirements', message });
  }
  return warnings;
}
