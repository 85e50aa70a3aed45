/** One dispatch, bound and ready to encode. */
export interface Launch {
  pipeline: GPUComputePipeline;
  bindGroups: GPUBindGroup[];
  workgroups: number[];
  /** In place of `workgroups`. */
  indirect?: { buffer: GPUBuffer; offset: number };
}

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

export function encodePass(
  encoder: GPUCommandEncoder,
  launches: readonly Launch[],
  repeats = 1,
  timestampWrites?: GPUComputePassTimestampWrites,
): void {
  const pass = encoder.beginComputePass(timestampWrites ? { timestampWrites } : {});
  let bound: Launch | undefined;
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const launch of launches) {
      if (launch.pipeline !== bound?.pipeline) pass.setPipeline(launch.pipeline);
      if (launch !== bound)
        for (const [group, bindGroup] of launch.bindGroups.entries()) pass.setBindGroup(group, bindGroup);
      const [x = 1, y = 1, z = 1] = launch.workgroups;
      if (launch.indirect) pass.dispatchWorkgroupsIndirect(launch.indirect.buffer, launch.indirect.offset);
      else pass.dispatchWorkgroups(x, y, z);
      bound = launch;
    }
  }
  pass.end();
}
