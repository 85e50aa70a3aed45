import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { minBy } from '../../util/collections.js';
import { type Engine, holds } from '../analysis/marks.js';
import type { Kernel } from '../api.js';

const DIFF = { context: 3, timeout: 1500 };

export interface Source {
  /** Distinct within a kernel. */
  label: string;
  text: string;
  /** As the job has it, after its prelude. */
  submitted?: string;
}

type Step = NonNullable<Engine['dispatches']>[number];

const wholeText = (text: string | string[]): string =>
  [text]
    .flat()
    .join('\n')
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');

const flatten = (steps: Step[] = []): Step[] => steps.flatMap((step) => [step, ...flatten(step.dispatches)]);

/** The engine's own comes first. */
function submittedSources(engine: Engine, { config }: Kernel): { name?: string; text: string }[] {
  const variant = engine.variants?.find((each) => holds(config, each.config));
  const prelude = engine.prelude === undefined ? '' : wholeText(engine.prelude).replace(/\n?$/, '\n');
  return [variant ?? engine, ...flatten(variant?.dispatches ?? engine.dispatches)].flatMap(({ source, sourceName }) =>
    source === undefined ? [] : { name: sourceName, text: prelude + wholeText(source) },
  );
}

/** Repeats and groups are spelt out in a kernel, so a step's position does not say which source it came from. */
function mostAlike<T extends { text: string }>(text: string, candidates: T[]): T | undefined {
  const lines = new Set(wholeText(text).split('\n'));
  return minBy(candidates, (candidate) => {
    const own = new Set(candidate.text.split('\n'));
    const shared = [...own].filter((line) => lines.has(line)).length;
    return -shared / (own.size + lines.size - shared);
  });
}

/** Each of a kernel's shaders once, the main one first. */
export function sourcesOf(kernel: Kernel, engine: Engine | undefined): Source[] {
  const submitted = engine ? submittedSources(engine, kernel) : [];
  const names = new Map<string, string | undefined>([[kernel.source, submitted[0]?.name]]);
  for (const { source, sourceName } of kernel.dispatches)
    if (typeof source === 'string' && !names.has(source)) names.set(source, sourceName);
  return [...names].map(([text, name], index) => {
    const namesakes = submitted.filter((each) => each.name === name);
    const origin = index === 0 ? submitted[0] : mostAlike(text, namesakes.length > 0 ? namesakes : submitted);
    return { label: `${index + 1}: ${name ?? 'shader'}`, text, submitted: origin?.text };
  });
}

/** Undefined where the two differ in too many places to work out at once. */
export function changesIn(submitted: string, text: string): StructuredPatchHunk[] | undefined {
  const [before, after] = [submitted, text].map((each) => wholeText(each).replace(/\n*$/, '\n')) as [string, string];
  return structuredPatch('', '', before, after, undefined, undefined, DIFF)?.hunks;
}
