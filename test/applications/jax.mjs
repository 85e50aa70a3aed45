// jax-js in Node: training a small net, attention, a convolution, sorting, random numbers and linear algebra.
import './node-webgpu.mjs';
import { defaultDevice, getWebGPUDevice, grad, init, jit, lax, nn, numpy as np, random, tree } from '@jax-js/jax';
import { checksum, elementsOf, randomFloats, randomIntegers } from './numbers.mjs';

if (!(await init('webgpu')).includes('webgpu')) throw new Error('There is no WebGPU adapter.');
defaultDevice('webgpu');

const floats = (...shape) => np.array(randomFloats(elementsOf(shape), 0.5)).reshape(shape);

function loss({ hidden, output }, x, y) {
  const predicted = np.matmul(np.tanh(np.matmul(x, hidden)), output);
  return np.square(predicted.sub(y)).mean();
}

function train(steps) {
  const step = jit((weights, x, y) =>
    tree.map((weight, slope) => weight.sub(slope.mul(0.1)), tree.ref(weights), grad(loss)(weights, x, y)),
  );
  const [x, y] = [floats(64, 32), floats(64, 8)];
  let weights = { hidden: floats(32, 48), output: floats(48, 8) };
  for (let count = 0; count < steps; count++) weights = step(weights, x.ref, y.ref);
  return Object.values(weights);
}

const attend = jit((query, key, value) => np.matmul(nn.softmax(np.matmul(query, key.transpose()).mul(0.25)), value));
const convolve = jit((image, filter) =>
  lax.reduceWindow(nn.relu(lax.conv(image, filter, [1, 1], 'SAME')), np.max, [2, 2], [2, 2]),
);
const factorise = (a) => np.linalg.cholesky(np.matmul(a.ref, a.transpose()).add(np.eye(16)));

const results = [
  ...train(3),
  attend(floats(40, 16), floats(40, 16), floats(40, 16)),
  convolve(floats(2, 4, 16, 16), floats(8, 4, 3, 3)),
  jit((x) => nn.gelu(nn.standardize(x, -1)))(floats(32, 96)),
  np.take(floats(100, 24), np.array(randomIntegers(50, 100)), 0),
  np.sort(floats(4, 300)),
  np.cumsum(floats(8, 64), 1),
  random.normal(random.key(7), [1000]),
  factorise(floats(16, 16)),
];
const outputs = [];
for (const result of results) outputs.push(await result.data());
console.log(`checksum ${checksum(outputs)}`);
getWebGPUDevice().destroy();
