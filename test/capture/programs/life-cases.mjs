import { COPY_DST, COPY_SRC, count, INCREMENT, SCALE, STORAGE } from './kit.mjs';

export async function submittedLateOrNever({ device, buffer, pipeline, dispatch, encode, recorder }) {
  const [increment, data] = [pipeline(INCREMENT), buffer([1], STORAGE | COPY_DST)];
  encode((pass) => dispatch(pass, pipeline(SCALE), [buffer([1]), buffer([0])], 1));
  encode((pass) => dispatch(pass, increment, [data], 1));
  const late = encode((pass) => dispatch(pass, increment, [data], 1));
  await recorder.settle();
  const earlier = recorder.observed();
  device.queue.writeBuffer(data, 0, new Uint32Array([50]));
  device.queue.submit([late]);
  return earlier;
}

export async function destroyedAtOnce({ open }) {
  const lost = [];
  for (const FACTOR of [2, 3, 3]) {
    const { device, buffer, pipeline, run } = await open();
    const buffers = [buffer([1, 2]), buffer([0, 0])];
    run(pipeline(SCALE, { constants: { FACTOR } }), buffers, 2);
    for (const each of buffers) each.destroy();
    device.destroy();
    lost.push(device.lost);
  }
  return (await Promise.all(lost)).map(({ reason }) => reason);
}

export async function ownErrors({ device, buffer, pipeline, dispatch, encode, submit }) {
  const errorOf = async (work) => {
    device.pushErrorScope('validation');
    work();
    return (await device.popErrorScope())?.message;
  };
  const [increment, gone] = [pipeline(INCREMENT), buffer([1])];
  return [
    await errorOf(() => submit((pass) => dispatch(pass, increment, [buffer([1])], 2 ** 20))),
    await errorOf(() => {
      const commands = encode((pass) => dispatch(pass, increment, [gone], 1));
      gone.destroy();
      device.queue.submit([commands]);
    }),
    await errorOf(() =>
      submit((pass) => {
        pass.pushDebugGroup('left open');
        dispatch(pass, increment, [buffer([1, 2])], 2);
      }),
    ),
  ];
}

export async function warmUpOnZeros({ device, buffer, pipeline, run, recorder }) {
  const [scale, input, output] = [pipeline(SCALE), buffer([0, 0, 0, 0], STORAGE | COPY_DST), buffer([0, 0, 0, 0])];
  for (let call = 0; call < 40; call++) {
    if (call === 3) device.queue.writeBuffer(input, 0, new Uint32Array([1, 2, 3, 4]));
    run(scale, [input, output], 4);
    await recorder.settle();
  }
}

export async function manySizes({ buffer, pipeline, group, submit, read, recorder }) {
  const [increment, data] = [pipeline(INCREMENT), buffer(Array(400).fill(0), STORAGE | COPY_SRC)];
  const bound = group(increment, data);
  for (let round = 0; round < 10; round++) {
    submit((pass) => {
      pass.setPipeline(increment);
      pass.setBindGroup(0, bound);
      for (const size of count(30, 100 + 30 * round)) {
        for (const workgroups of round < 3 ? [size] : [size, 7, 7, 7, 8, 8, 9]) pass.dispatchWorkgroups(workgroups);
      }
    });
    await recorder.settle();
  }
  return (await read(data))[0];
}

export async function full({ buffer, pipeline, run, recorder }) {
  const slow = SCALE.replace('* FACTOR;', '; for (var i = 0u; i < 50000; i++) { output[id.x] ^= i * input[i % 9]; }');
  const words = (first, length = 100) => buffer(count(length, first));
  for (const [label, code, length] of [
    ['cold', SCALE],
    ['hot', slow],
    ['large', INCREMENT, 200],
  ]) {
    const buffers = length ? [words(5, length)] : [words(label.length), words(1000 * label.length)];
    const made = pipeline(code, { label });
    for (let call = 0; call < 5; call++) run(made, buffers, 100);
    await recorder.settle();
  }
}
full.options = { maxDataBytes: 1500 };

export async function withoutSnapshots({ buffer, pipeline, run }) {
  run(pipeline(INCREMENT), [buffer([1])], 1);
}
withoutSnapshots.options = { snapshots: false };

export const slowSink = (kit) => withoutSnapshots(kit);
slowSink.sink = (sink) => ({
  ...sink,
  put: (bytes) => new Promise((resolve) => setTimeout(resolve, 5, bytes.slice())).then(sink.put),
});

export const failingSink = (kit) => withoutSnapshots(kit);
failingSink.sink = (sink) => ({
  ...sink,
  put(bytes) {
    if (sink.puts.size > 0) throw new Error('The disk is full.');
    return sink.put(bytes);
  },
});

export async function watchedLate({ device, buffer, pipeline, run, recorder }) {
  const [early, hidden, copyable] = [pipeline(INCREMENT), buffer([1]), buffer([1, 2], STORAGE | COPY_SRC)];
  recorder.watch(device);
  run(early, [hidden], 1);
  const increment = pipeline(INCREMENT);
  run(increment, [hidden], 1);
  run(increment, [copyable], 2);
}
watchedLate.watchesItself = true;

export async function stoppedInAPass({ device, buffer, pipeline, dispatch, read, recorder }) {
  const methods = () => [device.createBuffer, device.createCommandEncoder, device.queue.submit];
  const originals = methods();
  recorder.watch(device);
  const isHooked = methods().every((method) => !originals.includes(method));
  const data = buffer([0], STORAGE | COPY_SRC);
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  dispatch(pass, pipeline(INCREMENT), [data], 1);
  await recorder.stop();
  pass.dispatchWorkgroups(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return { isHooked, isRestored: methods().every((method) => originals.includes(method)), data: await read(data) };
}
stoppedInAPass.watchesItself = true;

export async function neverYielding({ buffer, pipeline, run }) {
  const [increment, data] = [pipeline(INCREMENT), buffer([0])];
  for (let call = 0; call < 2000; call++) run(increment, [data], 1);
  run(pipeline(SCALE), [data, buffer([0])], 1);
}

export async function oneLongPass({ buffer, pipeline, group, submit }) {
  const increment = pipeline(INCREMENT);
  submit((pass) => {
    pass.setPipeline(increment);
    pass.setBindGroup(0, group(increment, buffer([0])));
    for (const size of count(5000, 1)) pass.dispatchWorkgroups(size, 0);
  });
}
