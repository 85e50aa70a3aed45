const REASONS = [
  'unknown',
  'overrides',
  'grid',
  'indirect',
  'gpu',
  'limits',
  'features',
  'layout',
  'compiling',
  'compileError',
] as const;

/** Why a dispatch ran the original. docs/apply.md explains each. */
export type Reason = (typeof REASONS)[number];

export interface DispatchCounts {
  replaced: number;
  /** It has only the reasons that occurred. */
  leftAlone: Partial<Record<Reason, number>>;
}

export interface Counts extends DispatchCounts {
  /** Each of the patch's kernels, by name. */
  kernels: Record<string, DispatchCounts>;
}

/** Counts as they are kept. All have the same fields, so that adding one is quick. */
export type Tally = Record<Reason | 'replaced', number>;

export function createTally(): Tally {
  return Object.fromEntries(['replaced', ...REASONS].map((outcome) => [outcome, 0])) as Tally;
}

export function countsOf(unknown: Tally, byName: Map<string, Tally>): Counts {
  const kernels = Object.fromEntries([...byName].map(([name, tally]) => [name, sumOf([tally])]));
  return { ...sumOf([unknown, ...byName.values()]), kernels };
}

function sumOf(tallies: Tally[]): DispatchCounts {
  const total = (outcome: keyof Tally): number => tallies.reduce((sum, tally) => sum + tally[outcome], 0);
  const occurred = REASONS.filter(total).map((reason) => [reason, total(reason)]);
  return { replaced: total('replaced'), leftAlone: Object.fromEntries(occurred) };
}
