import type { DeviceSummary } from '../../spec/results/device.js';
import { reportStatus } from '../jobs/events.js';
import type { Database } from '../tables.js';
import { type Backlog, type Candidate, noteTurn } from './backlog.js';
import { Claim } from './claim.js';

/** Names a job as it was when it was offered to workers. */
export type Ticket = Pick<Candidate, 'seq' | 'attempt'>;

/** Gives jobs to the workers that hold devices. */
export class Claims {
  constructor(
    private readonly db: Database,
    private readonly backlog: Backlog,
  ) {}

  /** Call it only while holding the device's lease, and with no job in hand. */
  async next(device: DeviceSummary): Promise<Claim | undefined> {
    const { backlog } = this;
    for (;;) {
      const job = (await backlog.leftOn(device)) ?? (await backlog.orphan(device)) ?? (await backlog.queued(device));
      const claim = job && (await this.take(job, device));
      if (claim || !job) return claim;
    }
  }

  /** One job, unless it has ended or another device has it. Call it as `next`. */
  async ofJob(id: string, device: DeviceSummary): Promise<Claim | undefined> {
    const ticket = await this.db
      .selectFrom('jobs')
      .select(['seq', 'attempt'])
      .where('id', '=', id)
      .where((is) => is('status', '=', 'queued').or('device_id', '=', device.id))
      .executeTakeFirst();
    return ticket && this.take(ticket, device);
  }

  /**
   * Gives nothing where the job has moved on since the ticket was made. A ticket that `isStalled` was delivered before,
   * and takes the job from whoever got it then.
   */
  async take(ticket: Ticket, device: DeviceSummary, isStalled = false): Promise<Claim | undefined> {
    const row = await this.db.transaction().execute(async (db) => {
      const job = await db
        .selectFrom('jobs')
        .select(['attempt', 'ticket', 'status', 'started_at', 'barren_deaths', 'device_name', 'owner'])
        .where('seq', '=', ticket.seq)
        .where('status', 'in', ['queued', 'running'])
        .executeTakeFirst();
      if (!job || (job.device_name ?? device.name) !== device.name) return undefined;
      const wasRunning = job.status === 'running';
      if (job.attempt !== ticket.attempt && !(isStalled && wasRunning && job.ticket === ticket.attempt))
        return undefined;
      const claimed = await db
        .updateTable('jobs')
        .set({
          status: 'running',
          attempt: job.attempt + 1,
          ticket: ticket.attempt,
          barren_deaths: job.barren_deaths + Number(wasRunning),
          device_id: device.id,
          device_name: device.name,
          started_at: job.started_at ?? new Date().toISOString(),
        })
        .where('seq', '=', ticket.seq)
        .where('attempt', '=', job.attempt)
        .where('status', '=', job.status)
        .returning(['seq', 'id', 'name', 'attempt', 'result', 'barren_deaths', 'created_at', 'request_id'])
        .executeTakeFirst();
      if (claimed && !wasRunning) await reportStatus(db, ticket.seq, 'running');
      if (claimed && job.attempt === 0) await noteTurn(db, job.owner);
      return claimed;
    });
    return row && new Claim(this.db, { ...row, deviceId: device.id });
  }

  /** Whether the worker that made this attempt still has the job. */
  async isHeld(jobId: string, attempt: number): Promise<boolean> {
    const row = await this.db
      .selectFrom('jobs')
      .select(['status', 'attempt'])
      .where('id', '=', jobId)
      .executeTakeFirst();
    return row?.status === 'running' && row.attempt === attempt;
  }
}
