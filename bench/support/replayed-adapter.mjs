// Stands in for a GPU and its runners, by sleeping for as long as each call would take.
import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { LIMIT_NAMES } from '../../dist/spec/results/device.js';
import { rowOf } from './recorded-times.mjs';

const LOAD_MS = 3;
const SENTINEL_MS = 0.05;

const INFO = {
  name: 'Replayed GPU',
  vendor: 'none',
  driver: 'recorded times',
  software: false,
  timer: 'timestamp',
  limits: Object.fromEntries(LIMIT_NAMES.map((name) => [name, 2 ** 16])),
  features: [],
};

/** Has the interface of `OpenAdapter`. */
export function replayedAdapter(timesMs, compileMs) {
  return { info: INFO, runnerCount: 1, launch: async () => new ReplayRunner({ timesMs, compileMs }) };
}

class ReplayRunner {
  isAlive = true;
  activity = [];
  ended = new Promise(() => {});
  #recording;
  #device = new Mutex();
  #rowsById = new Map();
  #compiledRows = new Set();

  constructor(recording) {
    this.#recording = recording;
  }

  /** Calls that it has no method for move data, and take no time here. */
  async call(method, argument) {
    return this[method]?.(argument);
  }

  kill() {}

  killUnless() {}

  async compile({ id, program }) {
    const row = rowOf(program);
    const wasCached = this.#compiledRows.has(row);
    if (!wasCached) await sleep(this.#recording.compileMs);
    this.#compiledRows.add(row);
    this.#rowsById.set(id, row);
    return { wasCached };
  }

  check({ id }) {
    return this.time({ id, slots: 1, runsPerSlot: 1 });
  }

  async time({ id, slots, runsPerSlot }) {
    const { timesMs } = this.#recording;
    const spanMs = timesMs[this.#rowsById.get(id) % timesMs.length] * runsPerSlot;
    await this.#device.runExclusive(() => sleep(Math.round(spanMs * slots)));
    return { spansMs: Array(slots).fill(spanMs), sentinelsMs: [SENTINEL_MS, SENTINEL_MS] };
  }

  /** An audit finds nothing. */
  async probe({ id }) {
    await this.check({ id });
    return { changed: [], words: [] };
  }

  load() {
    return sleep(LOAD_MS, SENTINEL_MS);
  }

  findWeakChecks() {
    return [];
  }

  release(id) {
    this.#rowsById.delete(id);
  }

  clear() {
    this.#compiledRows.clear();
  }
}
