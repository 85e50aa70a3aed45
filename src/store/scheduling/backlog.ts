import { sql } from 'kysely';
import type { DeviceSummary } from '../../spec/results/device.js';
import { type AdapterKind, canTakeJob, compareKinds, type Named } from '../../spec/results/device-choice.js';
import type { Database } from '../tables.js';
import type { AdapterStore } from './adapters.js';
import type { DeviceStore } from './devices.js';

/** A job that a device may take, as long as its `attempt` is still this. */
export interface Candidate {
  seq: number;
  attempt: number;
  device_request: string | null;
}

/** Queued jobs that differ only in their age, and the oldest of them. */
interface Lane {
  device_request: string | null;
  device_name: string | null;
  owner: string;
  priority: number;
  seq: number;
}

const CANDIDATE = ['seq', 'attempt', 'device_request'] as const;
/** Spelt out as in the partial index, so that the choice of index does not depend on a bound value. */
const IS_QUEUED = sql<boolean>`status = 'queued'`;

function suits(job: Pick<Lane, 'device_request' | 'device_name'>, device: Named, known: Named[]): boolean {
  return canTakeJob(device, { request: job.device_request ?? '', begunOnModel: job.device_name }, known);
}

/** Call it in the transaction that starts one of the owner's jobs. */
export async function noteTurn(db: Database, owner: string): Promise<void> {
  const turn = sql<number>`(select coalesce(max(turn), 0) + 1 from turns)`;
  await db
    .insertInto('turns')
    .values({ owner, turn })
    .onConflict((conflict) => conflict.column('owner').doUpdateSet((row) => ({ turn: row.ref('excluded.turn') })))
    .execute();
}

/** Decides which job a free device gets next. */
export class Backlog {
  constructor(
    private readonly db: Database,
    private readonly devices: DeviceStore,
    private readonly adapters: AdapterStore,
  ) {}

  /** A running job that was left on this device. Call it only while holding its lease, and with no job in hand. */
  leftOn(device: DeviceSummary): Promise<Candidate | undefined> {
    return this.running.select(CANDIDATE).where('device_id', '=', device.id).executeTakeFirst();
  }

  /** A running job whose device has lost its worker. */
  async orphan(device: DeviceSummary): Promise<Candidate | undefined> {
    const running = await this.running.select([...CANDIDATE, 'device_id', 'device_name']).execute();
    // It has begun on this model, so no other name matters.
    const suitable = running.filter((job) => suits(job, device, []));
    const online = suitable.length > 0 ? await this.devices.online() : [];
    return suitable.find(({ device_id }) => !online.some(({ id }) => id === device_id));
  }

  /** By priority; then the key with the fewest jobs running, and with the longest wait for a turn; then by age. */
  async queued(device: DeviceSummary, skipped: readonly number[] = []): Promise<Candidate | undefined> {
    for (;;) {
      const lane = await this.fairest(await this.lanesFor(device, skipped));
      if (!lane) return undefined;
      const job = await this.db
        .selectFrom('jobs')
        .select(CANDIDATE)
        .where('seq', '=', lane.seq)
        .where(IS_QUEUED)
        .executeTakeFirst();
      if (job) return job;
    }
  }

  /** The online devices of a model that have no job of their own. */
  async idleOf(model: string): Promise<DeviceSummary[]> {
    return (await this.devices.idle()).filter(({ name }) => name === model);
  }

  private get running() {
    return this.db.selectFrom('jobs').where('status', '=', 'running');
  }

  private async lanesFor(device: DeviceSummary, skipped: readonly number[]): Promise<Lane[]> {
    const columns = ['device_request', 'device_name', 'owner', 'priority'] as const;
    const all = await this.db
      .selectFrom('jobs')
      .select(({ fn }) => [...columns, fn.min<number>('seq').as('seq')])
      .where(IS_QUEUED)
      .$if(skipped.length > 0, (query) => query.where('seq', 'not in', skipped))
      .groupBy(columns)
      .execute();
    if (all.length === 0) return [];
    const { known, better } = await this.othersBeside(device);
    return all.filter((lane) => suits(lane, device, known) && !better.some((other) => suits(lane, other, known)));
  }

  /** `better` are those of a better kind that are online or expected. A job waits for them even while they are busy. */
  private async othersBeside(device: DeviceSummary): Promise<{ known: Named[]; better: Named[] }> {
    const [devices, adapters] = await Promise.all([this.devices.list(), this.adapters.list()]);
    const kindOf = ({ name, software }: DeviceSummary): AdapterKind =>
      software ? 'software' : (adapters.find((adapter) => adapter.name === name)?.kind ?? 'discrete');
    const isBetter = (kind: AdapterKind): boolean => compareKinds(kind, kindOf(device)) < 0;
    const better = [
      ...devices.filter((other) => other.online && isBetter(kindOf(other))),
      ...adapters.filter(({ isExpected, kind, name }) => isExpected && name !== device.name && isBetter(kind)),
    ];
    return { known: [...devices, ...adapters], better };
  }

  private async fairest(lanes: Lane[]): Promise<Lane | undefined> {
    const top = lanes.reduce((highest, { priority }) => Math.max(highest, priority), Number.NEGATIVE_INFINITY);
    const urgent = lanes.filter(({ priority }) => priority === top).sort((left, right) => left.seq - right.seq);
    if (new Set(urgent.map(({ owner }) => owner)).size <= 1) return urgent[0];
    const counts = await this.running
      .select(({ fn }) => ['owner', fn.countAll<number>().as('count')])
      .groupBy('owner')
      .execute();
    const running = new Map(counts.map(({ owner, count }) => [owner, count]));
    const turns = new Map(
      (await this.db.selectFrom('turns').selectAll().execute()).map((row) => [row.owner, row.turn]),
    );
    const by = (values: Map<string, number>, left: Lane, right: Lane): number =>
      (values.get(left.owner) ?? 0) - (values.get(right.owner) ?? 0);
    return urgent.sort((left, right) => by(running, left, right) || by(turns, left, right))[0];
  }
}
