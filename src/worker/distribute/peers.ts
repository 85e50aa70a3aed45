import type { BatchExchange, RemoteBatch } from '../../queue/job-queue.js';
import { QUEUE_TOPIC, type Signals } from '../../queue/signals.js';
import { type DeviceInfo, summariseDevice } from '../../spec/results/device.js';
import type { Backlog } from '../../store/scheduling/backlog.js';
import type { Claim } from '../../store/scheduling/claim.js';

/** A job's way to the other devices of its model. */
export class Peers {
  constructor(
    readonly batches: BatchExchange,
    private readonly claim: Claim,
    private readonly device: DeviceInfo,
    private readonly fleet: { backlog: Backlog; signals: Signals },
  ) {}

  /** Those without a job of their own, whose times compare with this device's. */
  async idleDevices(): Promise<number> {
    const { name, driver, timer } = this.device;
    return (await this.fleet.backlog.idleOf(name)).filter((other) => other.driver === driver && other.timer === timer)
      .length;
  }

  async offer(work: Pick<RemoteBatch, 'caseIndex' | 'earlierTrials' | 'configs'>): Promise<string> {
    const { id: jobId, attempt, requestId } = this.claim;
    const id = await this.batches.offer({ ...work, jobId, attempt, requestId, home: summariseDevice(this.device) });
    this.fleet.signals.publish(QUEUE_TOPIC);
    return id;
  }
}
