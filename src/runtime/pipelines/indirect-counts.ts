import { INDIRECT_BYTES } from '../../plan/program.js';
import { overLimit, TrialFault } from '../../spec/faults.js';
import { createReadback, read, submit } from '../device.js';
import { type Command, encodePass, isTransfer } from './launch.js';

const LIMIT = 'maxComputeWorkgroupsPerDimension';

/**
 * Runs the launches once, untimed, and gives each one's workgroup counts as it found them.
 * Throws where one is over the limit: WebGPU skips that launch in silence, and it would time as very fast.
 */
export async function runAndCount(
  device: GPUDevice,
  launches: readonly Command[],
  prepare: (encoder: GPUCommandEncoder) => void,
): Promise<number[][]> {
  const readback = createReadback(device, launches.length * INDIRECT_BYTES);
  try {
    await submit(device, (encoder) => {
      prepare(encoder);
      for (const [index, launch] of launches.entries()) {
        const indirect = !isTransfer(launch) && launch.indirect;
        if (indirect)
          encoder.copyBufferToBuffer(
            indirect.buffer,
            indirect.offset,
            readback,
            index * INDIRECT_BYTES,
            INDIRECT_BYTES,
          );
        encodePass(encoder, [launch]);
      }
    });
    const found = await read(readback, readback.size);
    return launches.flatMap((launch, index) => {
      if (isTransfer(launch)) return [];
      const { indirect, workgroups } = launch;
      if (!indirect) return [workgroups];
      const counts = [...new Uint32Array(found, index * INDIRECT_BYTES, 3)];
      const most = Math.max(...counts);
      if (most <= device.limits[LIMIT]) return [counts];
      const what = `The workgroup count in ${'xyz'[counts.indexOf(most)]} at byte ${indirect.offset} of "${indirect.buffer.label}"`;
      throw overLimit(what, LIMIT, device.limits[LIMIT], most);
    });
  } finally {
    readback.destroy();
  }
}

/** Some may be empty, as when a search has converged. */
export function assertSomeWork(grids: number[][]): void {
  if (grids.some((counts) => !counts.includes(0))) return;
  const message = `Every timed dispatch is empty, so nothing would run. The first one's counts are ${grids[0]?.join(', ')}; all three must be above 0.`;
  throw new TrialFault('runtime-error', { message });
}
