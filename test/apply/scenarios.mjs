// What `apply` must do on any WebGPU. `check` takes what was found, and then what is right.
import { Application } from './application.mjs';
import { SHADERS } from './shaders.mjs';

const [ORIGINAL, TUNED] = ['16 by the original', '16 by variant 1'];

/** Both at once and after compiling, with either kind of layout. */
const leftAlone =
  (name, reason) =>
  async ({ apply, device, patches, app, check }) => {
    const applied = apply(device, patches[name]);
    const early = app.pipeline();
    check(await app.dispatch(early), ORIGINAL);
    await applied.ready();
    const before = applied.counts.leftAlone[reason] ?? 0;
    check([await app.dispatch(early), await app.dispatch(app.pipeline())], [ORIGINAL, ORIGINAL]);
    check(await app.dispatchExplicit(() => applied.ready()), ORIGINAL);
    check([applied.counts.replaced, applied.counts.kernels.plain.leftAlone[reason] - before], [0, 3]);
    check(applied.errors.length > 0, reason === 'compileError');
  };

export const SCENARIOS = {
  'another kind of GPU runs the original': leftAlone('otherGpu', 'gpu'),
  'a smaller limit runs the original': leftAlone('highLimit', 'limits'),
  'a coarser alignment runs the original': leftAlone('lowAlignment', 'limits'),
  'a grid over the limit runs the original': leftAlone('wideGrid', 'limits'),
  'a missing feature runs the original': leftAlone('feature', 'features'),
  'a variant that is not WGSL runs the original': leftAlone('notWgsl', 'compileError'),
  'a variant with a type error runs the original': leftAlone('wrongType', 'compileError'),
  'a variant with an unknown override runs the original': leftAlone('wrongOverride', 'compileError'),
  'a variant with a binding of its own runs the original': leftAlone('extraBinding', 'compileError'),

  async 'after ready(), a new pipeline is replaced at once'({ apply, device, patches, app, check }) {
    const applied = apply(device, patches.metLimit);
    await applied.ready();
    check(await app.dispatch(app.pipeline()), TUNED);
    check(await app.dispatchExplicit(), TUNED);
  },

  async 'an asynchronous pipeline is replaced from its first dispatch'({ apply, device, patches, app, check }) {
    const applied = apply(device, patches.sibling);
    check(await app.dispatch(await app.pipelineAsync()), TUNED);
    check(applied.counts, { replaced: 1, leftAlone: {}, kernels: { plain: { replaced: 1, leftAlone: {} } } });
  },

  async 'a variant from another model waits until it has compiled'({ apply, device, patches, app, check }) {
    const applied = apply(device, patches.sibling);
    const pipeline = app.pipeline();
    check(await app.dispatch(pipeline), ORIGINAL);
    await applied.ready();
    check(await app.dispatch(pipeline), TUNED);
    check(applied.counts.leftAlone, { compiling: 1 });
  },

  async 'a kernel is known by its source, entry point and overrides'({ apply, device, patches, app, check }) {
    const applied = apply(device, patches.constants);
    await applied.ready();
    const run = (options, valueAt = (i) => 3 * i + 5) =>
      app.dispatch(app.pipeline({ constants: { 7: 5, SCALE: 3 }, ...options }), [4], valueAt);
    const { original } = SHADERS.plain;
    check([await run(), await run({ entryPoint: 'main' })], [TUNED, TUNED]);
    check(await run({ code: original.replaceAll('\n', '\r\n') }), TUNED);
    check(await run({ code: original.replace('+ 0', '+ 1') }, (i) => 3 * i + 6), ORIGINAL);
    check(await run({ constants: { 7: 5, SCALE: 2 } }, (i) => 2 * i + 5), ORIGINAL);
    check(await run({ constants: { SCALE: 3 } }, (i) => 3 * i), ORIGINAL);
    check(applied.counts.leftAlone, { unknown: 1, overrides: 2 });
  },

  async "a module's other entry point is left alone"({ apply, device, patches, app, check }) {
    await apply(device, patches.twoEntryPoints).ready();
    const code = SHADERS.twoEntryPoints.original;
    check(await app.dispatch(app.pipeline({ code, entryPoint: 'main' })), TUNED);
    check(await app.dispatch(app.pipeline({ code, entryPoint: 'other' })), '1 by the original');
  },

  async 'patched and unpatched dispatches alternate in a pass'({ apply, device, patches, app, check }) {
    const applied = apply(device, patches.twoGrids);
    await applied.ready();
    const { layout, select } = app.dynamicLayout();
    const [known, unknown] = ['', ' '].map((end) => app.pipeline({ layout, code: SHADERS.plain.original + end }));
    const counts = app.createBuffer(GPUBufferUsage.INDIRECT | GPUBufferUsage.COPY_DST);
    device.queue.writeBuffer(counts, 0, new Uint32Array([4, 1, 1]));
    const steps = [[known, 4], [null, 3], [null, 2.5, 1, 1], [null], [null, 4, 1], [unknown, 4], [known], [null, 4, 2]];
    const slots = await app.run((pass) => {
      for (const [slot, [pipeline, ...grid]] of steps.entries()) {
        select(pass, slot);
        if (pipeline) pass.setPipeline(pipeline);
        if (grid.length > 0) pass.dispatchWorkgroups(...grid);
        else pass.dispatchWorkgroupsIndirect(counts, 0);
      }
    });
    check(slots, [TUNED, '12 by the original', '8 by variant 2', ORIGINAL, TUNED, ORIGINAL, ORIGINAL, ORIGINAL]);
    check(applied.counts, {
      replaced: 3,
      leftAlone: { unknown: 1, grid: 2, indirect: 2 },
      kernels: { plain: { replaced: 3, leftAlone: { grid: 2, indirect: 2 } } },
    });
  },

  async "an 'auto' layout takes the same textures, samplers and sizes"({ apply, device, patches, app, check }) {
    const view = (format, usage = 'TEXTURE_BINDING', dimension = '2d') =>
      device.createTexture({ format, size: [1, 1], usage: GPUTextureUsage[usage] }).createView({ dimension });
    const tail = (bytes) => ({ buffer: app.createBuffer(GPUBufferUsage.STORAGE, bytes) });
    const resources = [
      view('rgba8unorm'),
      view('r32float'),
      view('r32uint', 'TEXTURE_BINDING', '2d-array'),
      device.createSampler({ magFilter: 'linear' }),
      view('rgba8unorm', 'STORAGE_BINDING'),
      tail(32),
      view('depth32float'),
      device.createSampler({ compare: 'less' }),
    ];
    const groupOf = (pipeline, changes) => {
      const entries = Object.assign([...resources], changes).map((resource, binding) => ({ binding, resource }));
      return device.createBindGroup({ layout: pipeline.getBindGroupLayout(2), entries });
    };
    const behaviour = async () => {
      const pipeline = app.pipeline({ code: SHADERS.textures.original });
      const refused = [];
      for (const changes of [{ 0: view('r32float') }, { 1: view('rgba8unorm') }, { 5: tail(28) }]) {
        device.pushErrorScope('validation');
        groupOf(pipeline, changes);
        refused.push(Boolean(await device.popErrorScope()));
      }
      const slots = await app.run((pass) => {
        pass.setBindGroup(1, app.bindSlot(pipeline.getBindGroupLayout(1)));
        pass.setBindGroup(2, groupOf(pipeline));
        pass.setPipeline(pipeline);
        pass.dispatchWorkgroups(4);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: [] }));
        pass.setBindGroup(1, app.bindSlot(pipeline.getBindGroupLayout(1), 1));
        pass.dispatchWorkgroups(3);
      });
      return [...refused, ...slots];
    };
    check(await behaviour(), [true, false, true, ORIGINAL, '12 by the original']);
    await apply(device, patches.textures).ready();
    check(await behaviour(), [true, false, true, TUNED, '12 by the original']);
  },

  async 'with no layout in the patch, only explicit layouts are replaced'({ apply, device, patches, app, check }) {
    const applied = apply(device, patches.noLayout);
    check(await app.dispatch(await app.pipelineAsync()), ORIGINAL);
    check(await app.dispatchExplicit(() => applied.ready()), TUNED);
    check(applied.counts.leftAlone, { layout: 1 });
  },

  async "anyGpu takes another kind's variant, but prefers its own"({ apply, device, patches, app, check }) {
    for (const name of ['otherGpu', 'twoGpus']) {
      const applied = apply(device, patches[name], { anyGpu: true });
      check(await app.dispatch(await app.pipelineAsync()), TUNED);
      applied.remove();
    }
  },

  async 'another device is untouched'({ apply, device, openDevice, patches, check }) {
    const applied = apply(device, patches.plain);
    await applied.ready();
    const other = new Application(await openDevice());
    check(await other.dispatch(other.pipeline()), ORIGINAL);
    check([applied.counts.replaced, applied.counts.leftAlone], [0, {}]);
  },

  async 'the later patch goes first, and each can be removed'({ apply, device, patches, app, check }) {
    const all = ['twoGrids', 'twoGrids', 'secondMark'].map((name) => apply(device, patches[name]));
    const pipeline = await app.pipelineAsync();
    const both = async () => [await app.dispatch(pipeline), await app.dispatch(pipeline, [2])];
    check(await both(), ['16 by variant 2', '8 by variant 2']);
    all[1].remove();
    all[2].remove();
    check(await both(), [TUNED, '8 by variant 2']);
    all[0].remove();
    check(await both(), [ORIGINAL, '8 by the original']);
    check(
      all.map(({ counts }) => counts.replaced),
      [2, 1, 1],
    );
  },

  async 'remove() works in the middle of a pass, and leaves nothing'({ apply, device, patches, app, check }) {
    const keys = Object.keys(device);
    const applied = apply(device, patches.plain);
    const pipeline = await app.pipelineAsync();
    const slots = await app.run((pass) => {
      pass.setPipeline(pipeline);
      for (const slot of [0, 1]) {
        pass.setBindGroup(0, app.bindSlot(pipeline.getBindGroupLayout(0), slot));
        pass.dispatchWorkgroups(4);
        applied.remove();
      }
    });
    check([slots, Object.keys(device)], [[TUNED, ORIGINAL], keys]);
  },

  async "the application's own errors still reach it"({ apply, device, patches, app, check }) {
    await apply(device, patches.plain).ready();
    const layout = device.createPipelineLayout({ bindGroupLayouts: [] });
    check(await app.pipelineAsync({ layout }).catch(({ reason }) => reason), 'validation');
    device.pushErrorScope('validation');
    app.pipeline({ layout });
    check(Boolean(await device.popErrorScope()), true);
  },
};
