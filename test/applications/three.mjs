// three.js in a page, with compute shaders in TSL: particles over a terrain, a rendered image's edges, and a sort.
import { BitonicSort } from 'three/addons/gpgpu/BitonicSort.js';
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import { checksum, randomIntegers } from './numbers.mjs';

const { Fn, If, atomicAdd, hash, instanceIndex, instancedArray, texture, textureLoad, textureStore, uniform } = TSL;
const { ivec2, uvec2, vec2, vec3, vec4 } = TSL;
const SIDE = 64;
const PARTICLES = 3000;

const kernel = (name, count, body) => Fn(body)().compute(count).setName(name);
const pixel = () => uvec2(instanceIndex.mod(SIDE), instanceIndex.div(SIDE));

function dropParticles(renderer, steps) {
  const terrain = new THREE.StorageTexture(SIDE, SIDE);
  const positions = instancedArray(PARTICLES, 'vec3');
  const velocities = instancedArray(PARTICLES, 'vec3');
  const cells = instancedArray(64, 'uint').toAtomic();
  const [gravity, timeStep] = [uniform(new THREE.Vector3(0, -9.8, 0)), uniform(0.05)];
  const [position, velocity] = [positions.element(instanceIndex), velocities.element(instanceIndex)];

  const raise = kernel('terrain', SIDE * SIDE, () => {
    const height = TSL.mx_noise_float(vec2(pixel()).mul(0.1)).mul(0.5).add(0.5);
    textureStore(terrain, pixel(), vec4(height, height, height, 1)).toWriteOnly();
  });
  const scatter = kernel('scatter', PARTICLES, () => {
    position.assign(vec3(hash(instanceIndex), hash(instanceIndex.add(5000)).add(1), hash(instanceIndex.add(9000))));
  });
  const fall = kernel('fall', PARTICLES, () => {
    velocity.addAssign(gravity.mul(timeStep));
    position.addAssign(velocity.mul(timeStep));
    const ground = texture(terrain, position.xz, 0).r.toVar();
    If(position.y.lessThan(ground), () => {
      position.y = ground;
      velocity.assign(vec3(0.05, velocity.y.mul(-0.6), 0));
    });
  });
  const count = kernel('countCells', PARTICLES, () => {
    const cell = uvec2(position.xz.fract().mul(8));
    atomicAdd(cells.element(cell.y.mul(8).add(cell.x)), 1);
  });
  renderer.compute([raise, scatter]);
  for (let step = 0; step < steps; step++) renderer.compute(fall);
  renderer.compute(count);
  return [positions, cells];
}

function findEdges(renderer) {
  const target = new THREE.RenderTarget(SIDE, SIDE);
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 10).translateZ(4);
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(), new THREE.MeshNormalNodeMaterial());
  renderer.setRenderTarget(target);
  renderer.render(new THREE.Scene().add(knot), camera);

  const edges = instancedArray(SIDE * SIDE, 'float');
  const brightness = (x, y) =>
    TSL.luminance(
      textureLoad(
        target.texture,
        ivec2(pixel())
          .add(ivec2(x, y))
          .clamp(0, SIDE - 1),
      ).rgb,
    );
  const detect = kernel('edges', SIDE * SIDE, () => {
    const slope = vec2(brightness(1, 0).sub(brightness(-1, 0)), brightness(0, 1).sub(brightness(0, -1)));
    edges.element(instanceIndex).assign(slope.length());
  });
  renderer.compute(detect);
  return edges;
}

function sortKeys(renderer) {
  const keys = instancedArray(Uint32Array.from(randomIntegers(1024, 100_000)), 'uint');
  new BitonicSort(keys).compute(renderer);
  return keys;
}

export async function run() {
  const renderer = await new THREE.WebGPURenderer().init();
  if (!renderer.backend.isWebGPUBackend) throw new Error('There is no WebGPU adapter.');
  const arrays = [...dropParticles(renderer, 12), findEdges(renderer), sortKeys(renderer)];
  const outputs = await Promise.all(arrays.map(({ value }) => renderer.getArrayBufferAsync(value)));
  return checksum(outputs.map((buffer) => new Uint8Array(buffer)));
}
