import type { Config } from '../../spec/schema.js';
import { minBy } from '../../util/collections.js';
import { SourceFault } from '../../wgsl/preprocess/fault.js';
import type { Gap } from './gaps.js';
import type { Sources } from './sources.js';

const MOST_CHOICES = 8;
/** Characters of source that are read in trying flags. It comes to a few seconds. */
const MOST_WORK = 30e6;
/** A failed directive or import hides the gaps behind it, so it counts as many. */
const WEIGHT_OF_FAULT = 1000;

interface Outcome {
  gaps: Gap[];
  weight: number;
}

function outcomeOf(sources: Sources, given: Config): Outcome {
  try {
    const { gaps } = sources.read(given);
    return { gaps, weight: gaps.length };
  } catch (error) {
    if (!(error instanceof SourceFault)) throw error;
    const [, word] = /declares no "(\w+)"/.exec(error.reason) ?? [];
    const gap = {
      key: error.reason,
      word,
      isSurplus: error.isDeliberate,
      describe: () => error.errors[0]?.message ?? error.reason,
    };
    return { gaps: [gap], weight: WEIGHT_OF_FAULT };
  }
}

const withFlags = (given: Config, flags: readonly string[]): Config => ({
  ...given,
  ...Object.fromEntries(flags.map((flag) => [flag, true])),
});

/**
 * Says why a shader cannot compile under these values, and which flags would mend that. Gives nothing where it seems
 * whole. The flags are tried, and never chosen for the user: each makes another kernel.
 */
export function explainGaps(sources: Sources, given: Config): string | undefined {
  let outcome = outcomeOf(sources, given);
  const [chosen, lines]: [string[], string[]] = [[], []];
  let triesLeft = MOST_WORK / sources.whole.length;
  while (outcome.gaps[0] && lines.length < MOST_CHOICES) {
    const { key, word, describe, isSurplus } = outcome.gaps[0];
    const values = withFlags(given, chosen);
    const ways = sources.branches.branches
      .filter(({ words, isOpenEnded, turnsOff }) => (turnsOff ? isSurplus : !word || isOpenEnded || words.has(word)))
      .toSorted((left, right) => Number(right.words.has(word ?? '')) - Number(left.words.has(word ?? '')))
      .map(({ flags }) => flags.filter((flag) => !Object.hasOwn(values, flag)))
      .filter((flags) => flags.length > 0);
    const mending = [...new Map(ways.map((flags) => [flags.join(), flags])).values()]
      .filter(() => triesLeft-- > 0)
      .map((flags) => ({ flags, ...outcomeOf(sources, withFlags(values, flags)) }))
      .filter(
        ({ gaps, weight }) =>
          gaps.every((gap) => gap.key !== key) && (weight < WEIGHT_OF_FAULT || weight === outcome.weight),
      );
    const best = minBy(mending, ({ weight }) => weight);
    if (!best) break;
    const options = mending.map(({ flags }) => flags.join(' with '));
    lines.push(`  ${describe()}\n    ${options.length > 1 ? 'Choose from' : 'It needs'}: ${options.join(', ')}`);
    chosen.push(...best.flags);
    outcome = best;
  }
  const left = outcome.gaps.find(({ isDoubt }) => !isDoubt);
  if (!left && lines.length === 0) return undefined;
  const remedy = left?.remedy ? ` ${left.remedy}` : '';
  const others = [...sources.branches.flags].filter((flag) => !Object.hasOwn(given, flag));
  const tested = others.length > 0 ? [`It tests these flags, which -D sets: ${others.join(', ')}`] : [];
  if (lines.length === 0) return [`${left?.describe()}${remedy}`, ...tested].join('\n');
  const example = chosen.map((flag) => `-D ${flag}`).join(' ');
  return [
    'it needs flags that your host code sets. Give them with -D.',
    ...lines,
    left ? `With ${example}, this is left: ${left.describe()}${remedy}` : `For example, add: ${example}`,
    ...tested,
  ].join('\n');
}
