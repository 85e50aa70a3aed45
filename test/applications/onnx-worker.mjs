// ONNX Runtime Web in a worker: convolutions that feed a transformer block.
import * as ort from '/node_modules/onnxruntime-web/dist/ort.webgpu.min.mjs';
import { checksum, elementsOf, randomFloats, randomIntegers } from './numbers.mjs';
import { Graph } from './onnx-graph.mjs';

const IMAGE = [1, 3, 32, 32];
const WIDTH = 32;

const graph = new Graph();
const node = graph.node.bind(graph);
const weights = (...shape) => graph.constant(randomFloats(elementsOf(shape), 0.3), shape);

function convolutions(image) {
  const pads = [1, 1, 1, 1];
  let x = node('Relu', [node('Conv', [image, weights(16, 3, 3, 3), weights(16)], { pads })]);
  x = node('MaxPool', [x], { kernel_shape: [2, 2], strides: [2, 2] });
  x = node('Conv', [x, weights(16, 1, 3, 3)], { pads, group: 16 });
  x = node('InstanceNormalization', [x, weights(16), weights(16)]);
  x = node('Conv', [x, weights(WIDTH, 16, 1, 1)]);
  return node('AveragePool', [x], { kernel_shape: [2, 2], strides: [2, 2] });
}

function transformerBlock(tokens) {
  const normal = node('LayerNormalization', [tokens, weights(WIDTH), weights(WIDTH)]);
  const [query, key, value] = [0, 1, 2].map(() => node('MatMul', [normal, weights(WIDTH, WIDTH)]));
  const scores = node('Softmax', [node('MatMul', [query, node('Transpose', [key])])]);
  const attended = node('Add', [tokens, node('MatMul', [scores, value])]);
  return node('Gelu', [node('Gemm', [attended, weights(48, WIDTH), weights(48)], { transB: 1 })]);
}

const features = convolutions(graph.input('image', IMAGE));
const encoded = transformerBlock(node('Transpose', [node('Reshape', [features, graph.integers([WIDTH, 64])])]));
const chosen = node('Gather', [encoded, graph.integers(randomIntegers(10, 64))]);
const model = graph.toModel([
  node('Concat', [chosen, node('ReduceMean', [encoded, graph.integers([0])])], { axis: 0 }),
  node('Resize', [features, '', graph.constant(Float32Array.of(1, 1, 2, 2))], { mode: 'linear' }),
]);

async function run() {
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(model, { executionProviders: ['webgpu'] });
  const outputs = [];
  for (let count = 0; count < 2; count++) {
    const results = await session.run({ image: new ort.Tensor(randomFloats(elementsOf(IMAGE)), IMAGE) });
    outputs.push(...Object.values(results).map(({ data }) => data));
  }
  return checksum(outputs);
}

run().then(postMessage, reportError);
