import type { Program } from '../plan/program.js';
import { at } from '../util/collections.js';
import type { Launch } from './builtin-kernel.js';
import type { Pipeline } from './compiler.js';
import { scoped } from './device.js';
import { ResidentBuffer } from './resident-buffer.js';
import { submit } from './stopwatch.js';

/** A compiled program, with its own buffers and its bind groups. */
export class BoundProgram {
  launches: Launch[] = [];
  private readonly locals = new Map<string, ResidentBuffer>();
  private readonly writable = new Set<ResidentBuffer>();
  private isBound = false;

  constructor(
    private readonly device: GPUDevice,
    private readonly program: Program,
    private readonly pipelines: Pipeline[],
  ) {}

  /** Allocates on first use, so that programs waiting for the device hold none of its memory. */
  async bind(shared: ReadonlyMap<string, ResidentBuffer>): Promise<void> {
    if (this.isBound) return;
    await scoped(this.device, () => this.createLaunches(shared));
    const unprotected = [...this.writable].filter((buffer) => !buffer.isProtected);
    if (unprotected.length > 0) {
      await submit(this.device, (encoder) => {
        for (const buffer of unprotected) buffer.protect(encoder);
      }).catch((error) => {
        for (const buffer of unprotected) buffer.unprotect();
        throw error;
      });
    }
    this.isBound = true;
  }

  /** Puts back whatever any earlier run, of any config, can have written. */
  restore(encoder: GPUCommandEncoder, shared: ReadonlyMap<string, ResidentBuffer>): void {
    for (const buffer of [...shared.values(), ...this.locals.values()]) {
      buffer.restore(encoder, this.writable.has(buffer));
    }
  }

  destroy(): void {
    for (const buffer of this.locals.values()) buffer.destroy();
  }

  private createLaunches(shared: ReadonlyMap<string, ResidentBuffer>): void {
    for (const [name, contents] of Object.entries(this.program.locals)) {
      const local = new ResidentBuffer(this.device, contents, name);
      this.locals.set(name, local);
      local.upload();
    }
    this.launches = this.program.dispatches.map(({ bindings, workgroups }, index) => {
      const { pipeline, layouts } = at(this.pipelines, index);
      const entries = bindings.map(({ group, binding, type, buffer: name }) => {
        const resident = (this.locals.get(name) ?? shared.get(name)) as ResidentBuffer;
        if (type === 'storage') this.writable.add(resident);
        return { group, binding, resource: { buffer: resident.buffer } };
      });
      const bindGroups = layouts.map((layout, group) =>
        this.device.createBindGroup({ layout, entries: entries.filter((entry) => entry.group === group) }),
      );
      return { pipeline, bindGroups, workgroups };
    });
  }
}
