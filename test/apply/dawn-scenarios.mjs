// What needs Node: an adapter with a name, immediates, or the recorder.
import { startRecorder } from '../../dist/capture/recorder/index.js';
import { SCENARIOS } from './scenarios.mjs';
import { SHADERS } from './shaders.mjs';

export const DAWN_SCENARIOS = {
  ...SCENARIOS,

  async 'on the model that tuned it, a variant runs with no wait'({ apply, device, patches, app, check }) {
    apply(device, patches.plain);
    const both = [app.dispatch(app.pipeline()), app.dispatchExplicit()];
    check(await Promise.all(both), ['16 by variant 1', '16 by variant 1']);
  },

  async 'immediates reach a variant, whenever they are set'({ apply, device, patches, app, check }) {
    await apply(device, patches.immediate).ready();
    const pipeline = app.pipeline({ code: SHADERS.immediate.original });
    const encode = (pass) => {
      pass.setPipeline(pipeline);
      pass.setImmediates(0, new Uint32Array([0, 10]));
      for (const [slot, count] of [4, 3, 4].entries()) {
        pass.setBindGroup(0, app.bindSlot(pipeline.getBindGroupLayout(0), slot));
        pass.dispatchWorkgroups(count);
      }
    };
    check(await app.run(encode, (i) => i + 10), ['16 by variant 1', '12 by the original', '16 by variant 1']);
  },

  async 'a recorder sees the variant, with its grid'({ apply, device, patches, app, check }) {
    const recorder = startRecorder({ sink: { put: () => '0', release() {} } });
    recorder.watch(device);
    apply(device, patches.plain);
    const pipeline = app.pipeline();
    check([await app.dispatch(pipeline), await app.dispatch(pipeline, [3])], ['16 by variant 1', '12 by the original']);
    const { kernels, gaps } = await recorder.stop();
    const seen = (source) => kernels.find((each) => each.source === source).sizes.map(({ workgroups }) => workgroups);
    check([seen(SHADERS.plain.tuned), seen(SHADERS.plain.original)], [[[2, 1, 1]], [[3, 1, 1]]]);
    check(
      gaps.filter((gap) => !gap.includes('timestamp-query')),
      [],
    );
  },
};
