// TensorFlow.js in Node: a convolutional net, and then a range of other operations.
//   node tensorflow.mjs [--batch 2] [--size 32] [--repeats 1] [--net-only] [--outputs FILE]
// The file holds the outputs one after another as 32-bit floats, the net's first.
import './node-webgpu.mjs';
import '@tensorflow/tfjs-backend-webgpu';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import tf from '@tensorflow/tfjs-core';
import { checksum, elementsOf, randomFloats, randomIntegers } from './numbers.mjs';

const { values: options } = parseArgs({
  options: {
    batch: { type: 'string', default: '2' },
    size: { type: 'string', default: '32' },
    repeats: { type: 'string', default: '1' },
    'net-only': { type: 'boolean', default: false },
    outputs: { type: 'string' },
  },
});
const [batch, size, repeats] = [options.batch, options.size, options.repeats].map(Number);

// Small tensors would otherwise go to a CPU backend, which is not loaded.
tf.env().set('WEBGPU_CPU_FORWARD', false);
if (!(await tf.setBackend('webgpu'))) throw new Error('There is no WebGPU adapter.');

const random = (shape, scale) => tf.tensor(randomFloats(elementsOf(shape), scale), shape);
const indices = (shape, below) => tf.tensor(randomIntegers(elementsOf(shape), below), shape, 'int32');
const weights = (...shape) => random(shape, Math.sqrt(6 / elementsOf(shape.slice(0, -1))));

function convolution(width, from, to, strides) {
  const [filter, bias] = [weights(width, width, from, to), random([to], 0.1)];
  return (x) => tf.fused.conv2d({ x, filter, bias, strides, pad: 'same', activation: 'relu' });
}

function depthwise(channels, strides) {
  const filter = random([3, 3, channels, 1], 0.5);
  return (x) => tf.relu6(tf.depthwiseConv2d(x, filter, strides, 'same'));
}

function batchNorm(channels) {
  const [mean, offset] = [random([channels], 0.1), random([channels], 0.1)];
  const variance = tf.fill([channels], 1.5);
  return (x) => tf.batchNorm(x, mean, variance, offset);
}

function dense(from, to) {
  const [b, bias] = [weights(from, to), random([to], 0.1)];
  return (a) => tf.fused.matMul({ a, b, bias });
}

const residual = (layer) => (x) => tf.add(x, layer(x));

async function runNet() {
  const layers = [
    convolution(3, 3, 32, 2),
    batchNorm(32),
    depthwise(32, 1),
    convolution(1, 32, 64, 1),
    (x) => tf.maxPool(x, 2, 2, 'same'),
    residual(convolution(3, 64, 64, 1)),
    depthwise(64, 2),
    convolution(1, 64, 128, 1),
    (x) => tf.avgPool(x, 2, 2, 'same'),
    (x) => tf.mean(x, [1, 2]),
    dense(128, 100),
    tf.softmax,
  ];
  const images = random([batch, size, size, 3]);
  const classify = async () => {
    const output = tf.tidy(() => layers.reduce((x, layer) => layer(x), images));
    const probabilities = await output.data();
    output.dispose();
    return probabilities;
  };

  // The first run compiles the shaders.
  let probabilities = await classify();
  const start = performance.now();
  for (let run = 1; run < repeats; run++) probabilities = await classify();
  if (repeats > 1) console.log(`net ${((performance.now() - start) / (repeats - 1)).toFixed(3)} ms per run`);
  return probabilities;
}

function otherOperations() {
  const matrix = random([48, 64]);
  const image = random([1, 12, 12, 4]);
  return [
    tf.matMul(random([2, 48, 40]), random([2, 56, 40]), false, true),
    tf.transpose(matrix),
    tf.gather(matrix, indices([20], 48)),
    tf.argMax(matrix, 1),
    tf.moments(matrix, 1).variance,
    tf.cumsum(matrix, 1),
    tf.topk(matrix, 4).values,
    tf.concat([matrix, random([48, 16])], 1),
    tf.scatterND(indices([200, 1], 32), indices([200], 9), [32]),
    tf.image.resizeBilinear(image, [20, 20]),
    tf.conv2dTranspose(image, weights(3, 3, 8, 4), [1, 24, 24, 8], 2, 'same'),
    tf.mirrorPad(random([10, 10]), Array(2).fill([2, 2]), 'reflect'),
  ];
}

const outputs = [await runNet()];
if (!options['net-only']) for (const tensor of otherOperations()) outputs.push(Float32Array.from(await tensor.data()));
if (options.outputs) writeFileSync(options.outputs, Buffer.concat(outputs.map(({ buffer }) => new Uint8Array(buffer))));
console.log(`checksum ${checksum(outputs)}`);
// A recorder's last work comes before this listener.
process.on('exit', () => console.log(`process ${performance.now().toFixed(0)} ms`));
process.exit(0);
