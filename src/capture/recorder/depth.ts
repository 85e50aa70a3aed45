import { onceEach } from '../../util/collections.js';
import type { CopyContext } from './source.js';
import { BUFFER, COMPUTE_STAGE } from './usage.js';

/** One mip level of a texture, and its place in a staging buffer. */
export interface Level {
  mipLevel: number;
  size: [number, number, number];
  offset: number;
  bytesPerRow: number;
}

const TILE = 8;
const READ_DEPTH = /* wgsl */ `
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> rows: array<f32>;

@compute @workgroup_size(${TILE}, ${TILE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(image);
  if (any(id.xy >= size)) { return; }
  rows[id.y * (arrayLength(&rows) / size.y) + id.x] = textureLoad(image, id.xy, 0).x;
}`;

const readerOf = onceEach((device: GPUDevice) => {
  const layout = device.createBindGroupLayout({
    entries: [
      { binding: 0, visibility: COMPUTE_STAGE, texture: { sampleType: 'unfilterable-float' } },
      { binding: 1, visibility: COMPUTE_STAGE, buffer: { type: 'storage' } },
    ],
  });
  const pipeline = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code: READ_DEPTH }), entryPoint: 'main' },
  });
  return { layout, pipeline };
});

/** Copies a depth texture as f32, one layer of one level at a time. */
export function copyDepth(context: CopyContext, texture: GPUTexture, levels: Level[], staging: GPUBuffer): void {
  const { layout, pipeline } = readerOf(context.device);
  let buffer: GPUBuffer | undefined;
  for (const { mipLevel, size, offset, bytesPerRow } of levels) {
    const [width, height, layers] = size;
    const layerBytes = bytesPerRow * height;
    buffer ??= context.createBuffer(layerBytes, BUFFER.storage | BUFFER.copySrc);
    for (let layer = 0; layer < layers; layer++) {
      const part = { baseMipLevel: mipLevel, mipLevelCount: 1, baseArrayLayer: layer };
      const entries = [
        { binding: 0, resource: texture.createView({ dimension: '2d', aspect: 'depth-only', ...part }) },
        { binding: 1, resource: { buffer, size: layerBytes } },
      ];
      const pass = context.beginPass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, context.device.createBindGroup({ layout, entries }));
      pass.dispatchWorkgroups(Math.ceil(width / TILE), Math.ceil(height / TILE));
      pass.end();
      context.encoder.copyBufferToBuffer(buffer, 0, staging, offset + layer * layerBytes, layerBytes);
    }
  }
}
