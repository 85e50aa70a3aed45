import { bufferBytes, type Contents } from '../../data/contents.js';
import { own } from '../../util/collections.js';
import { hasOpenLoop } from '../../wgsl/flow/open-loops.js';
import type { Layout } from '../../wgsl/reflect/layout.js';
import { wordsIn } from '../../wgsl/syntax/words.js';
import type { ConfigPlan, Rewriting } from '../kernel/config-plan.js';
import type { Dataset, Dispatch, Program, Transfer, Twins } from '../program.js';

/** A buffer's name is never this, since a job's names hold no NUL. */
const SPARE = '\0rotated';
/** How far data is rotated, as a share of its length. No tile divides it. */
const ROTATION = 0.381966;
/** Fewer are more likely settings, such as a vector or a matrix, than data. */
const LEAST_ELEMENTS = 5;
/** About how much of the grid the ragged one covers, along each axis. */
const RAGGED_SHARE = 0.7;

type Conditions = Pick<Twins, 'conditions' | 'original'>;

/** Runs in which a rewritten config must give what its original does, other than the one that it was tuned on. */
export function twinsOf({ rewriting }: ConfigPlan, dataset: Dataset): Twins[] {
  if (!rewriting) return [];
  const conditions = mayHang(rewriting.original) ? onOwnData(rewriting) : onOtherData(rewriting, dataset);
  return conditions.map((twin) => ({ ...twin, rewritten: rewriting.applyTo(twin.original) }));
}

function onOtherData({ original, changes }: Rewriting, dataset: Dataset): Conditions[] {
  const rotated = withRotatedData(original, dataset);
  const dispatches = rotated.dispatches.map((dispatch) => (changes(dispatch) ? ragged(dispatch) : dispatch));
  return [
    { conditions: 'other data', original: rotated },
    { conditions: 'other data and a ragged grid', original: { ...rotated, dispatches } },
  ];
}

/** Floats can be links, and so can what an earlier dispatch writes. A loop that follows broken ones never ends. */
function mayHang({ program, shaderAt }: ConfigPlan): boolean {
  return [...new Set(program.dispatches.map(({ shader }) => shader))].some((at) => hasOpenLoop(shaderAt(at).module));
}

/** Only the last dispatch changes, and not even that where it may wait at an atomic for the rest of its grid. */
function onOwnData({ original: { program, shaderAt }, changes }: Rewriting): Conditions[] {
  const last = program.dispatches.at(-1);
  if (!last || !changes(last) || wordsIn(shaderAt(last.shader).code.text).has('atomic')) return [];
  const dispatches = program.dispatches.with(-1, ragged(last));
  return [{ conditions: 'a ragged grid', original: { ...program, dispatches, expected: {} } }];
}

function ragged(dispatch: Dispatch): Dispatch {
  return { ...dispatch, workgroups: dispatch.workgroups.map(raggedCount) };
}

/** Smaller, since a larger grid may take the original out of bounds, and odd, so that no tile divides it. */
function raggedCount(count: number): number {
  return Math.min(count, Math.floor(count * RAGGED_SHARE) | 1);
}

/**
 * The program with each array of floats rotated first. Its values thus stay ones that the kernel is meant for, and
 * integers, which may be indexes or counts, stay where they are.
 */
function withRotatedData({ program, variables }: ConfigPlan, dataset: Dataset): Program {
  const arrays = new Map(variables().map((variable) => [variable.buffer, variable]));
  const transfers: Transfer[] = [];
  let spareBytes = 0;
  for (const [buffer, { layout, range }] of arrays) {
    const contents = own(dataset, buffer)?.contents;
    const array = layout.kind === 'struct' && layout.members.length === 1 ? layout.members[0]?.layout : layout;
    if (!contents || range || contents.source.kind === 'zeros' || array?.kind !== 'sequence' || !holdsOnlyFloats(array))
      continue;
    const step = array.stride % 4 === 0 ? array.stride : 2 * array.stride;
    const steps = Math.floor(
      Math.min(bufferBytes(contents), (array.count ?? Number.POSITIVE_INFINITY) * array.stride) / step,
    );
    const [size, cut] = [steps * step, Math.ceil(steps * ROTATION) * step];
    if (steps < LEAST_ELEMENTS) continue;
    const copy = (from: [string, number], to: [string, number], bytes: number): Transfer => ({
      from: { buffer: from[0], offset: from[1], size: bytes },
      to: { buffer: to[0], offset: to[1], size: bytes },
      after: 0,
    });
    transfers.push(
      copy([buffer, 0], [SPARE, 0], size),
      copy([SPARE, cut], [buffer, 0], size - cut),
      copy([SPARE, 0], [buffer, size - cut], cut),
    );
    spareBytes = Math.max(spareBytes, size);
  }
  const spare: Contents = { type: 'u32', length: spareBytes / 4, source: { kind: 'zeros' } };
  return {
    ...program,
    transfers: [...transfers, ...(program.transfers ?? [])],
    locals: spareBytes > 0 ? { ...program.locals, [SPARE]: spare } : program.locals,
    expected: {},
  };
}

function holdsOnlyFloats(layout: Layout): boolean {
  if (layout.kind === 'scalar') return layout.type === 'f32' || layout.type === 'f16';
  return layout.kind === 'sequence'
    ? holdsOnlyFloats(layout.element)
    : layout.members.every((member) => holdsOnlyFloats(member.layout));
}
