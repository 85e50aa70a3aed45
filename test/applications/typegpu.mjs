// TypeGPU in Node: a flock of birds, the Game of Life, an image filter with its histogram, and an indirect dispatch.
import './node-webgpu.mjs';
import tgpu from 'typegpu';
import * as d from 'typegpu/data';
import { checksum, randomFloats, randomIntegers } from './numbers.mjs';

const root = await tgpu.init();
const BUILTINS = { id: d.builtin.globalInvocationId, local: d.builtin.localInvocationIndex };

function kernel(name, workgroupSize, externals, body) {
  const compute = tgpu.computeFn({ in: BUILTINS, workgroupSize })(body).$uses(externals).$name(name);
  return root.createComputePipeline({ compute }).$name(name);
}

async function flock(count, steps) {
  const Bird = d.struct({ position: d.vec3f, velocity: d.vec3f });
  const Rules = d.struct({ radius: d.f32, cohesion: d.f32, wind: d.vec3f, count: d.u32 });
  const rules = root.createUniform(Rules, { radius: 0.4, cohesion: 0.05, wind: d.vec3f(0.01, 0, 0), count });
  const bird = () => ({ position: d.vec3f(...randomFloats(3)), velocity: d.vec3f(...randomFloats(3, 0.1)) });
  const birds = root.createMutable(d.arrayOf(Bird, count), Array.from({ length: count }, bird));
  const forces = root.createMutable(d.arrayOf(d.vec3f, count));
  const steer = kernel(
    'steer',
    [64],
    { rules, birds, forces },
    `{
    if (in.id.x >= rules.count) { return; }
    var pull = vec3f();
    for (var other = 0u; other < rules.count; other++) {
      let apart = birds[other].position - birds[in.id.x].position;
      if (length(apart) < rules.radius) { pull += apart; }
    }
    forces[in.id.x] = pull * rules.cohesion + rules.wind;
  }`,
  );
  const fly = kernel(
    'fly',
    [64],
    { rules, birds, forces },
    `{
    if (in.id.x >= rules.count) { return; }
    birds[in.id.x].velocity += forces[in.id.x];
    birds[in.id.x].position += birds[in.id.x].velocity * 0.1;
  }`,
  );
  for (let step = 0; step < steps; step++)
    for (const each of [steer, fly]) each.dispatchWorkgroups(Math.ceil(count / 64));
  return Float32Array.from((await birds.read()).flatMap(({ position }) => [...position]));
}

async function life(side, generations) {
  const layout = tgpu.bindGroupLayout({
    current: { storage: d.arrayOf(d.i32) },
    next: { storage: d.arrayOf(d.i32), access: 'mutable' },
  });
  const board = () =>
    root.createBuffer(d.arrayOf(d.i32, side ** 2), [...randomIntegers(side ** 2, 2)]).$usage('storage');
  const boards = [board(), board()];
  const groups = [0, 1].map((turn) => root.createBindGroup(layout, { current: boards[turn], next: boards[1 - turn] }));
  const evolve = kernel(
    'evolve',
    [8, 8],
    { layout },
    `{
    var around = 0;
    for (var near = 0u; near < 9; near++) {
      let at = (in.id.xy + vec2u(near % 3, near / 3) + ${side - 1}) % ${side};
      around += layout.$.current[at.y * ${side} + at.x];
    }
    let cell = in.id.y * ${side} + in.id.x;
    layout.$.next[cell] = i32(around == 3 || (around == 4 && layout.$.current[cell] == 1));
  }`,
  );
  for (let turn = 0; turn < generations; turn++) evolve.with(groups[turn % 2]).dispatchWorkgroups(side / 8, side / 8);
  return Int32Array.from(await boards[generations % 2].read());
}

async function filterImage(side) {
  const texture = (format) => root.createTexture({ size: [side, side], format });
  const photo = texture('rgba8unorm').$usage('sampled');
  photo.write(Uint8Array.from(randomIntegers(side * side * 4, 256)));
  const blurred = texture('rgba16float').$usage('sampled', 'storage');
  const bins = root.createMutable(d.arrayOf(d.atomic(d.u32), 64));
  const blurring = {
    photo: photo.createView(d.texture2d()),
    linear: root.createSampler({ magFilter: 'linear', minFilter: 'linear' }),
    blurred: blurred.createView(d.textureStorage2d('rgba16float')),
  };
  kernel(
    'blur',
    [16, 16],
    blurring,
    `{
    var sum = vec4f();
    for (var corner = 0u; corner < 4; corner++) {
      sum += textureSampleLevel(photo, linear, vec2f(in.id.xy + vec2u(corner % 2, corner / 2)) / ${side}, 0);
    }
    textureStore(blurred, in.id.xy, sum / 4);
  }`,
  ).dispatchWorkgroups(side / 16, side / 16);
  const counts = tgpu.workgroupVar(d.arrayOf(d.atomic(d.u32), 64));
  kernel(
    'histogram',
    [8, 8],
    { image: blurred.createView(d.texture2d()), counts, bins },
    `{
    let brightness = dot(textureLoad(image, in.id.xy, 0).rgb, vec3f(0.2126, 0.7152, 0.0722));
    atomicAdd(&counts[min(u32(brightness * 64), 63)], 1);
    workgroupBarrier();
    atomicAdd(&bins[in.local], atomicLoad(&counts[in.local]));
  }`,
  ).dispatchWorkgroups(side / 8, side / 8);
  return Uint32Array.from(await bins.read());
}

/** Running sums in blocks of 128, over as many blocks as the GPU finds to be in use. */
async function scanUsedBlocks(length, used) {
  const values = root.createMutable(d.arrayOf(d.i32, length), [...randomIntegers(length, 100)]);
  const grid = root.createBuffer(d.arrayOf(d.u32, 3)).$usage('storage', 'indirect');
  kernel(
    'countBlocks',
    [1],
    { grid: grid.as('mutable'), used: root.createUniform(d.u32, used) },
    `{
    grid = array((used + 127) / 128, 1, 1);
  }`,
  ).dispatchWorkgroups(1);
  kernel(
    'scan',
    [128],
    { values, sums: tgpu.workgroupVar(d.arrayOf(d.i32, 128)) },
    `{
    sums[in.local] = values[in.id.x];
    for (var stride = 1u; stride < 128; stride *= 2) {
      workgroupBarrier();
      var earlier = 0;
      if (in.local >= stride) { earlier = sums[in.local - stride]; }
      workgroupBarrier();
      sums[in.local] += earlier;
    }
    values[in.id.x] = sums[in.local];
  }`,
  ).dispatchWorkgroupsIndirect(grid);
  return Int32Array.from(await values.read());
}

const outputs = [await flock(500, 4), await life(64, 6), await filterImage(64), await scanUsedBlocks(2048, 1500)];
console.log(`checksum ${checksum(outputs)}`);
root.destroy();
