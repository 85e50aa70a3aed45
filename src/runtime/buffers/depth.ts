import { below, invalid } from '../../spec/invalid.js';
import type { TextureFormat } from '../../spec/job/texture-spec.js';

/** One triangle covers the target, and each of its fragments takes the depth at its place. */
const DRAW_DEPTHS = /* wgsl */ `
@group(0) @binding(0) var depths: texture_2d<f32>;

@vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(f32(corner & 1u) * 4 - 1, f32(corner >> 1u) * 4 - 1, 0, 1);
}

@fragment fn take(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  return textureLoad(depths, vec2u(at.xy), 0).r;
}`;

/** WebGPU copies nothing into these formats. Only a render pass gives them values. */
export function mustBeDrawn(format: TextureFormat): boolean {
  return format === 'depth24plus' || format === 'depth32float';
}

/** A render pass would clamp the others in silence. */
export function checkDepths(name: string, texels: ArrayBuffer): void {
  const depths = new Float32Array(texels);
  const index = depths.findIndex((depth) => !(depth >= 0 && depth <= 1));
  if (index >= 0)
    throw invalid(below('/buffers', name, 'fill'), `Element ${index} is ${depths[index]}, and a depth is from 0 to 1.`);
}

/** Gives a depth texture the values that `write` puts in an r32float texture of its shape. */
export function drawDepths(device: GPUDevice, target: GPUTexture, write: (floats: GPUTexture) => void): void {
  const { width, height, depthOrArrayLayers: layers, mipLevelCount, format } = target;
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const floats = device.createTexture({ format: 'r32float', size: [width, height, layers], mipLevelCount, usage });
  write(floats);
  const module = device.createShaderModule({ code: DRAW_DEPTHS });
  const layout = device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.FRAGMENT, texture: { sampleType: 'unfilterable-float' } }],
  });
  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    vertex: { module },
    fragment: { module, targets: [] },
    depthStencil: { format, depthWriteEnabled: true, depthCompare: 'always' },
  });
  const encoder = device.createCommandEncoder();
  for (let baseMipLevel = 0; baseMipLevel < mipLevelCount; baseMipLevel++) {
    for (let baseArrayLayer = 0; baseArrayLayer < layers; baseArrayLayer++) {
      const view = { dimension: '2d', baseMipLevel, mipLevelCount: 1, baseArrayLayer, arrayLayerCount: 1 } as const;
      const pass = encoder.beginRenderPass({
        colorAttachments: [],
        depthStencilAttachment: {
          view: target.createView(view),
          depthClearValue: 0,
          depthLoadOp: 'clear',
          depthStoreOp: 'store',
        },
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(
        0,
        device.createBindGroup({ layout, entries: [{ binding: 0, resource: floats.createView(view) }] }),
      );
      pass.draw(3);
      pass.end();
    }
  }
  device.queue.submit([encoder.finish()]);
  floats.destroy();
}
