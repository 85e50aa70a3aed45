import type { Updateable } from 'kysely';
import { type DeviceSummary, matchesDevice } from '../job/device.js';
import type { JobResult, Notice } from '../job/job.js';
import type { Spec } from '../job/spec.js';
import type { Trial } from '../job/trial.js';
import type { DeviceStore } from './devices.js';
import { reportStatus, reportTrial } from './events.js';
import type { Database, Tables } from './tables.js';
import type { Winner } from './winners.js';

const AFTER_ALL_TIMES = 1e300;

/** The job was cancelled, removed or given to another worker. */
export class ClaimLost extends Error {}

export interface TrialRow {
  /** Names the config within its job. */
  key: string;
  trial: Trial;
  reuseKey?: string;
  weakChecks?: Notice[];
}

/** In place of a case's position: the outputs of the config for all cases. */
export const ALL_CASES = -1;

export interface Output {
  part: string;
  case: number;
  buffer: string;
  blobId: string;
}

/** Hands jobs to the workers that hold devices. */
export class Claims {
  constructor(
    private readonly db: Database,
    private readonly devices: DeviceStore,
  ) {}

  /** Call it only while holding the device's lease, and with no job in hand. */
  async next(device: DeviceSummary): Promise<Claim | undefined> {
    for (;;) {
      const job = (await this.abandoned(device)) ?? (await this.queued(device));
      if (!job) return undefined;
      const row = await this.db.transaction().execute(async (db) => {
        const claimed = await db
          .updateTable('jobs')
          .set({
            status: 'running',
            attempt: job.attempt + 1,
            barren_deaths: job.barren_deaths + Number(job.status === 'running'),
            device_id: device.id,
            device_name: device.name,
            started_at: job.started_at ?? new Date().toISOString(),
          })
          .where('seq', '=', job.seq)
          .where('attempt', '=', job.attempt)
          .where('status', '=', job.status)
          .returning(['seq', 'id', 'name', 'attempt', 'result', 'barren_deaths', 'created_at'])
          .executeTakeFirst();
        if (claimed && job.status !== 'running') await reportStatus(db, job.seq, 'running');
        return claimed;
      });
      if (row) return new Claim(this.db, { ...row, deviceId: device.id });
    }
  }

  private candidates(device: DeviceSummary) {
    return (
      this.db
        .selectFrom('jobs')
        .select(['seq', 'attempt', 'status', 'started_at', 'device_id', 'barren_deaths'])
        // Times from different models do not compare, so a job that has begun stays with its model.
        .where((job) => job('device_name', 'is', null).or('device_name', '=', device.name))
    );
  }

  /** A running job whose worker is gone. */
  private async abandoned(device: DeviceSummary) {
    const running = await this.candidates(device).where('status', '=', 'running').execute();
    if (running.length === 0) return undefined;
    const others = (await this.devices.list()).filter(({ id, online }) => online && id !== device.id);
    return running.find(({ device_id }) => !others.some(({ id }) => id === device_id));
  }

  private async queued(device: DeviceSummary) {
    const waiting = await this.db
      .selectFrom('jobs')
      .select('device_request')
      .distinct()
      .where('status', '=', 'queued')
      .execute();
    if (waiting.length === 0) return undefined;
    const hardware = device.software
      ? (await this.devices.list()).filter((other) => other.online && !other.software)
      : [];
    // No request is the empty one, which every name contains.
    const requests = waiting
      .map(({ device_request }) => device_request ?? '')
      .filter((request) => matchesDevice(request, device) && !hardware.some((other) => matchesDevice(request, other)));
    if (requests.length === 0) return undefined;
    return this.candidates(device)
      .where('status', '=', 'queued')
      .where((job) => job(job.fn.coalesce('device_request', job.val('')), 'in', requests))
      .orderBy('priority', 'desc')
      .orderBy('seq')
      .limit(1)
      .executeTakeFirst();
  }
}

/** One worker's right to write to one job. Every write throws `ClaimLost` once that right has gone. */
export class Claim {
  readonly id: string;
  /** As the last worker left it, or as it was first stored. */
  readonly result: JobResult;
  /** Called after each commit. */
  onWrite = (): void => {};
  private latest: JobResult;

  constructor(
    private readonly db: Database,
    private readonly job: {
      seq: number;
      id: string;
      name: string;
      attempt: number;
      result: string;
      barren_deaths: number;
      created_at: string;
      deviceId: string;
    },
  ) {
    this.id = job.id;
    this.result = JSON.parse(job.result);
    this.latest = this.result;
  }

  /** How many workers in a row have died on the job without storing a trial. */
  get barrenDeaths(): number {
    return this.job.barren_deaths;
  }

  /** Undefined where the job has been claimed before. */
  get secondsQueued(): number | undefined {
    return this.job.attempt === 1 ? (Date.now() - Date.parse(this.job.created_at)) / 1000 : undefined;
  }

  async spec(): Promise<Spec> {
    const row = await this.db
      .selectFrom('job_specs')
      .select('spec')
      .where('job_seq', '=', this.job.seq)
      .executeTakeFirst();
    if (!row) throw new ClaimLost();
    return JSON.parse(row.spec);
  }

  /** In the order in which they ended. */
  async storedTrials(): Promise<TrialRow[]> {
    const rows = await this.db
      .selectFrom('trials')
      .select(['key', 'trial', 'reuse_key', 'weak_checks'])
      .where('job_seq', '=', this.job.seq)
      .orderBy('seq')
      .execute();
    return rows.map(({ key, trial, reuse_key, weak_checks }) => ({
      key,
      trial: JSON.parse(trial),
      reuseKey: reuse_key ?? undefined,
      weakChecks: JSON.parse(weak_checks ?? 'null') ?? undefined,
    }));
  }

  async isHeld(): Promise<boolean> {
    const row = await this.db
      .selectFrom('jobs')
      .select(['status', 'attempt'])
      .where('seq', '=', this.job.seq)
      .executeTakeFirst();
    return row?.status === 'running' && row.attempt === this.job.attempt;
  }

  /** Stores trials together with the result that counts them. A key that is stored already is replaced. */
  record(trials: readonly TrialRow[], result: JobResult): Promise<void> {
    this.latest = result;
    const { seq: job_seq, name: job_name, deviceId: device_id } = this.job;
    return this.write(
      { result: JSON.stringify(result), ...(trials.length > 0 && { barren_deaths: 0 }) },
      async (db) => {
        for (const { key, trial, reuseKey, weakChecks } of trials) {
          const outcome = {
            status: trial.status,
            sort_ms: trial.timeMs ?? AFTER_ALL_TIMES,
            trial: JSON.stringify(trial),
            reuse_key: reuseKey ?? null,
            weak_checks: weakChecks ? JSON.stringify(weakChecks) : null,
          };
          await db
            .insertInto('trials')
            .values({
              job_seq,
              key,
              part: trial.part ?? '',
              case_index: trial.case ?? 0,
              job_name,
              device_id,
              engine: trial.engine,
              ...outcome,
            })
            .onConflict((conflict) => conflict.columns(['job_seq', 'key']).doUpdateSet(outcome))
            .execute();
          await reportTrial(db, job_seq, key);
        }
      },
    );
  }

  finish(
    result: JobResult,
    { outputs = [], winners = [] }: { outputs?: Output[]; winners?: Winner[] } = {},
  ): Promise<void> {
    const status = result.error ? 'failed' : 'succeeded';
    return this.write({ status, result: JSON.stringify(result), finished_at: new Date().toISOString() }, async (db) => {
      const { seq: job_seq, name } = this.job;
      for (const { part, case: case_index, buffer, blobId: blob_id } of outputs) {
        await db.insertInto('job_outputs').values({ job_seq, part, case_index, buffer, blob_id }).execute();
      }
      for (const winner of winners) {
        const columns = {
          part: winner.part ?? '',
          device_name: winner.deviceName,
          problem: JSON.stringify(winner.problem),
          search_key: winner.searchKey,
          is_outdone: Number(winner.isOutdone ?? false),
        };
        await db
          .insertInto('winners')
          .values({ job_seq, name, ...columns, winner: JSON.stringify(winner) })
          .execute();
      }
    });
  }

  /** Ends the job with the result that was last recorded. */
  fail(error: Notice): Promise<void> {
    return this.finish({ ...this.latest, error });
  }

  /** Puts the job back in the queue, with its trials. */
  handBack(): Promise<void> {
    return this.write({ status: 'queued' });
  }

  private async write(change: Updateable<Tables['jobs']>, alongside?: (db: Database) => Promise<void>): Promise<void> {
    await this.db.transaction().execute(async (db) => {
      const { numUpdatedRows } = await db
        .updateTable('jobs')
        .set(change)
        .where('seq', '=', this.job.seq)
        .where('attempt', '=', this.job.attempt)
        .where('status', '=', 'running')
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) throw new ClaimLost();
      await alongside?.(db);
      if (change.status) await reportStatus(db, this.job.seq, change.status);
    });
    this.onWrite();
  }
}
