import { DeviceUnavailable } from '../device/device.js';
import type { DeviceInfo } from '../spec/results/device.js';
import { type DeviceStore, LEASE_MS } from '../store/scheduling/devices.js';

export const LEASE_RENEWAL_MS = LEASE_MS / 5;
/** Leaves time for a turn on the device to end before another worker can have it. */
const TRUSTED_MS = LEASE_MS - LEASE_RENEWAL_MS;

/** The device works, but is another worker's for now. */
export class LeaseLost extends DeviceUnavailable {}

/** A worker's sole right to its device. */
export class DeviceLease {
  private trustedUntilMs = 0;

  constructor(
    private readonly devices: DeviceStore,
    private readonly device: DeviceInfo,
  ) {}

  /** False where another worker holds it. */
  async take(): Promise<boolean> {
    const askedMs = performance.now();
    const isHeld = await this.devices.hold(this.device);
    this.trustedUntilMs = isHeld ? askedMs + TRUSTED_MS : 0;
    return isHeld;
  }

  async renew(): Promise<void> {
    if (!(await this.take())) throw new LeaseLost('Another worker took the device.');
  }

  /** After a freeze or an outage the device may be another's, and must not be touched before asking. */
  async confirm(): Promise<void> {
    if (performance.now() > this.trustedUntilMs) await this.renew();
  }

  release(): Promise<void> {
    return this.devices.release(this.device.id);
  }
}
