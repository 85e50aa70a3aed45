import { count } from './kit.mjs';

const [COPY_DST, SAMPLED, STORAGE, ATTACHMENT] = [2, 4, 8, 16];

function clear(device, attachments) {
  const encoder = device.createCommandEncoder();
  encoder.beginRenderPass({ colorAttachments: [], ...attachments }).end();
  device.queue.submit([encoder.finish()]);
}

const reading = (type, expression) => `
  @group(0) @binding(0) var image: ${type};
  @group(0) @binding(1) var<storage, read_write> out: f32;
  @compute @workgroup_size(1) fn main() { out = ${expression}; }`;

export async function rendered({ device, pipeline, run }) {
  const code = `
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var filtering: sampler;
    @group(0) @binding(2) var out: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      textureStore(out, id.xy, textureSampleLevel(image, filtering, vec2f(0.5), 0).abgr);
    }`;
  const image = device.createTexture({ size: [3, 2], format: 'rgba8unorm', usage: SAMPLED | ATTACHMENT });
  const view = image.createView();
  clear(device, { colorAttachments: [{ view, clearValue: [1, 0, 0.2, 0.4], loadOp: 'clear', storeOp: 'store' }] });
  const out = device.createTexture({ size: [2, 1], format: 'rgba8unorm', usage: STORAGE });
  const sampler = device.createSampler({ label: 'smooth', magFilter: 'linear', addressModeU: 'repeat' });
  run(pipeline(code), [view, sampler, out.createView()], 1);
  return image.usage;
}

export async function depth({ device, buffer, pipeline, run }) {
  for (const format of ['depth24plus', 'depth24plus-stencil8', 'depth32float', 'depth16unorm']) {
    const image = device.createTexture({ size: [2, 2, 2], mipLevelCount: 2, format, usage: SAMPLED | ATTACHMENT });
    const stencil = format.endsWith('stencil8') && { stencilLoadOp: 'clear', stencilStoreOp: 'store' };
    for (const [index, depthClearValue] of [0.25, 0.5, 0.75, 1].entries()) {
      const part = { baseMipLevel: index >> 1, mipLevelCount: 1, baseArrayLayer: index & 1 };
      const view = image.createView({ dimension: '2d', ...part });
      const operations = { depthLoadOp: 'clear', depthStoreOp: 'store', ...stencil };
      clear(device, { depthStencilAttachment: { view, depthClearValue, ...operations } });
    }
    const code = `${reading('texture_depth_2d_array', 'textureLoad(image, vec2u(), 1, 0)')} // ${format}`;
    run(pipeline(code), [image.createView({ aspect: 'depth-only' }), buffer([0])], 1);
  }
}

export async function mipViews({ device, pipeline, run }) {
  const code = `
    @group(0) @binding(0) var large: texture_2d<u32>;
    @group(0) @binding(1) var small: texture_storage_2d<r32uint, write>;
    @compute @workgroup_size(1) fn main() { textureStore(small, vec2u(), textureLoad(large, vec2u(1), 0)); }`;
  const usage = SAMPLED | STORAGE | COPY_DST;
  const texture = device.createTexture({ size: [2, 2, 2], mipLevelCount: 2, format: 'r32uint', usage });
  device.queue.writeTexture({ texture }, new Uint32Array(count(8, 1)), { bytesPerRow: 8, rowsPerImage: 2 }, [2, 2, 2]);
  const descriptor = { dimension: '2d', baseArrayLayer: 1, baseMipLevel: 0, mipLevelCount: 1 };
  const large = texture.createView(descriptor);
  descriptor.baseMipLevel = 1;
  run(pipeline(code), [large, texture.createView(descriptor)], 1);
}

export async function volume({ device, buffer, pipeline, run }) {
  const shape = { size: [2, 2, 2], dimension: '3d', mipLevelCount: 2 };
  const texture = device.createTexture({ ...shape, format: 'r8unorm', usage: SAMPLED | COPY_DST });
  device.queue.writeTexture({ texture }, new Uint8Array(count(8, 1)), { bytesPerRow: 2, rowsPerImage: 2 }, [2, 2, 2]);
  device.queue.writeTexture({ texture, mipLevel: 1 }, new Uint8Array([9]), {}, [1, 1, 1]);
  run(pipeline(reading('texture_3d<f32>', 'textureLoad(image, vec3u(), 0).x')), [texture.createView(), buffer([0])], 1);
}

export async function uncapturable({ device, buffer, pipeline, run }) {
  const runOn = (type, descriptor) => {
    const view = device.createTexture({ size: [4, 4], ...descriptor }).createView();
    run(pipeline(reading(type, 'textureLoad(image, vec2u(), 0).x')), [view, buffer([0])], 1);
  };
  runOn('texture_multisampled_2d<f32>', { format: 'rgba8unorm', sampleCount: 4, usage: SAMPLED | ATTACHMENT });
  runOn('texture_2d<f32>', { format: 'bc1-rgba-unorm', usage: SAMPLED });
}
uncapturable.device = { requiredFeatures: ['texture-compression-bc'] };

/** Only a page has canvases and videos. */
export async function canvasAndVideo({ device, buffer, pipeline, run }) {
  if (!globalThis.OffscreenCanvas) return;
  const frame = new VideoFrame(new Uint8Array(16), { format: 'RGBA', codedWidth: 2, codedHeight: 2, timestamp: 0 });
  const video = device.importExternalTexture({ source: frame });
  run(pipeline(reading('texture_external', 'textureLoad(image, vec2u()).x')), [video, buffer([0])], 1);
  frame.close();
  const context = new OffscreenCanvas(1, 1).getContext('webgpu');
  context.configure({ device, format: 'rgba8unorm', usage: STORAGE });
  const code = `
    @group(0) @binding(0) var out: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn main() { textureStore(out, vec2u(), vec4f(1, 0, 0.2, 1)); }`;
  run(pipeline(code), [context.getCurrentTexture().createView()], 1);
}
