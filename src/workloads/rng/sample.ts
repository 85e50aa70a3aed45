import { range } from '../../util/collections.js';
import { Random } from '../../util/random.js';
import type { Order } from './generators/generator.js';

/** So many batches of one stream, in a row. */
export interface Run {
  stream: number;
  first: number;
  batches: number;
}

const SAMPLE_SEED = 1;
/** The first, the last, and one between. */
const RUNS_PER_STREAM = 3;
const SEEKING_STREAMS = 48;
/** Fewer where a run costs a walk from the stream's start. */
const WALKING_STREAMS = 4;
const GROUPS_PER_RUN = 24;

function streamsUsed({ streams, lanes }: Order, groups: number): number {
  return Math.min(streams, Math.ceil(groups / lanes));
}

function batchesOf({ lanes, batchGroups }: Order, groups: number, stream: number): number {
  return Math.ceil((groups - stream * lanes) / batchGroups);
}

export function allRuns(order: Order, groups: number): Run[] {
  const streams = range(streamsUsed(order, groups));
  return streams.map((stream) => ({ stream, first: 0, batches: batchesOf(order, groups, stream) }));
}

/** A few thousand groups, none twice. They include the buffer's first and last, and the last stream's. */
export function sampledRuns(order: Order, groups: number): Run[] {
  const random = new Random(SAMPLE_SEED);
  /** Both ends, and others that keep their low bits from one power of two to the next, and so share jumps. */
  const spread = (count: number, bound: number): number[] => [
    0,
    bound - 1,
    ...range(count - 2).map(() => random.below(2 ** 32) % bound),
  ];
  const wanted = order.canSeek ? SEEKING_STREAMS : WALKING_STREAMS;
  const lastGroupsStream = Math.floor((groups - 1) / order.lanes) % order.streams;
  const streams = new Set([...spread(wanted, streamsUsed(order, groups)), lastGroupsStream]);
  const runsEach = order.canSeek
    ? Math.ceil((RUNS_PER_STREAM * wanted) / Math.min(wanted, streams.size))
    : RUNS_PER_STREAM;
  const length = Math.ceil(GROUPS_PER_RUN / order.slots.length);
  return [...streams].flatMap((stream) => {
    const runs = new Set(spread(runsEach, Math.ceil(batchesOf(order, groups, stream) / length)));
    return [...runs].map((run) => ({ stream, first: run * length, batches: length }));
  });
}

/** Calls `visit` with each group below `groups` that a run makes, and the words that it is made from. */
export function walk(order: Order, run: Run, groups: number, visit: (group: number, words: Uint32Array) => void): void {
  const next = order.open(run.stream, run.first);
  const batch = new Uint32Array(order.batchWords);
  const words = new Uint32Array(4);
  for (let index = run.first; index < run.first + run.batches; index++) {
    for (let word = 0; word < batch.length; word++) batch[word] = next();
    const firstGroup = index * order.batchGroups + run.stream * order.lanes;
    for (const { group, inputs } of order.slots) {
      if (firstGroup + group >= groups) break;
      for (let word = 0; word < inputs.length; word++) words[word] = batch[inputs[word] as number] as number;
      visit(firstGroup + group, words);
    }
  }
}
