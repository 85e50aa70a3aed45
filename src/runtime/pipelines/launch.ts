/** One dispatch, bound and ready to encode. */
export interface Launch {
  pipeline: GPUComputePipeline;
  bindGroups: GPUBindGroup[];
  workgroups: number[];
  /** In place of `workgroups`. */
  indirect?: { buffer: GPUBuffer; offset: number };
  immediates?: ArrayBuffer;
}

/** A launch, or a copy or a clear, which must stand between passes. */
export type Command = Launch | ((encoder: GPUCommandEncoder) => void);

/** Binds buffers, in order, to group 0. */
export function launchOf(
  device: GPUDevice,
  pipeline: GPUComputePipeline,
  buffers: GPUBuffer[],
  groups: number,
): Launch {
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const bindGroup = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return { pipeline, bindGroups: [bindGroup], workgroups: [groups] };
}

/** Encodes one pass, or more where copies and clears divide it. The timestamps enclose them all. */
export function encodePass(
  encoder: GPUCommandEncoder,
  commands: readonly Command[],
  repeats = 1,
  timestamps?: GPUComputePassTimestampWrites,
): void {
  if (!commands.some(isTransfer)) {
    encodeLaunches(encoder, commands as Launch[], repeats, timestamps);
    return;
  }
  const stretches = stretchesOf(commands, repeats);
  for (const [index, { launches, transfer }] of stretches.entries()) {
    const [isFirst, isLast] = [index === 0, index === stretches.length - 1];
    // Only a pass can write a timestamp, so the first and the last are there even if they are empty.
    const writes = timestamps &&
      (isFirst || isLast) && {
        querySet: timestamps.querySet,
        ...(isFirst && { beginningOfPassWriteIndex: timestamps.beginningOfPassWriteIndex }),
        ...(isLast && { endOfPassWriteIndex: timestamps.endOfPassWriteIndex }),
      };
    if (writes || launches.length > 0) encodeLaunches(encoder, launches, 1, writes || undefined);
    transfer?.(encoder);
  }
}

export function isTransfer(command: Command): command is Exclude<Command, Launch> {
  return typeof command === 'function';
}

/** The launches of one pass, and what follows it. */
interface Stretch {
  launches: Launch[];
  transfer?: Exclude<Command, Launch>;
}

function stretchesOf(commands: readonly Command[], repeats: number): Stretch[] {
  const stretches: Stretch[] = [];
  let launches: Launch[] = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const command of commands) {
      if (!isTransfer(command)) launches.push(command);
      else {
        stretches.push({ launches, transfer: command });
        launches = [];
      }
    }
  }
  return [...stretches, { launches }];
}

function encodeLaunches(
  encoder: GPUCommandEncoder,
  launches: readonly Launch[],
  repeats: number,
  timestampWrites: GPUComputePassTimestampWrites | undefined,
): void {
  const pass = encoder.beginComputePass(timestampWrites ? { timestampWrites } : {});
  let bound: Launch | undefined;
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const launch of launches) {
      if (launch.pipeline !== bound?.pipeline) pass.setPipeline(launch.pipeline);
      if (launch !== bound) {
        for (const [group, bindGroup] of launch.bindGroups.entries()) pass.setBindGroup(group, bindGroup);
        if (launch.immediates) pass.setImmediates(0, launch.immediates);
      }
      const [x = 1, y = 1, z = 1] = launch.workgroups;
      if (launch.indirect) pass.dispatchWorkgroupsIndirect(launch.indirect.buffer, launch.indirect.offset);
      else pass.dispatchWorkgroups(x, y, z);
      bound = launch;
    }
  }
  pass.end();
}
