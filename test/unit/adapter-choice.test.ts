import { describe, expect, it } from 'vitest';
import { adaptersFor, rankByOrders } from '../../src/hosts/node/adapter-choice.js';

const [TI, PLAIN, INTEL] = ['NVIDIA GeForce RTX 4060 Ti', 'NVIDIA GeForce RTX 4060', 'Intel(R) UHD Graphics 770'];
const [LAVAPIPE, SWIFTSHADER] = ['llvmpipe (LLVM 23.1.1, 256 bits)', 'SwiftShader Device (Subzero)'];
const ranked = rankByOrders([TI, PLAIN, INTEL, SWIFTSHADER, LAVAPIPE], [INTEL, TI, PLAIN, SWIFTSHADER, LAVAPIPE]);

describe('the ranking of adapters', () => {
  it('has discrete GPUs, integrated ones, lavapipe, then other software', () => {
    expect(ranked).toEqual([
      { name: TI, kind: 'discrete' },
      { name: PLAIN, kind: 'discrete' },
      { name: INTEL, kind: 'integrated' },
      { name: LAVAPIPE, kind: 'software' },
      { name: SWIFTSHADER, kind: 'software' },
    ]);
  });

  it('puts a GPU of unknown type, which Dawn lists last, before software', () => {
    const names = [LAVAPIPE, 'Virtio-GPU Venus'];
    expect(rankByOrders(names, names).map(({ name }) => name)).toEqual(['Virtio-GPU Venus', LAVAPIPE]);
  });

  it.each([
    ['NVIDIA H200', 'discrete'],
    ['AMD Radeon RX 7900 XTX (RADV NAVI31)', 'discrete'],
    ['Intel(R) Arc(tm) A770 Graphics (DG2)', 'discrete'],
    ['Intel(R) Arc(tm) Graphics (MTL)', 'integrated'],
    ['AMD Radeon 780M (RADV PHOENIX)', 'integrated'],
    ['Apple M3 Max', 'integrated'],
    ['Microsoft Basic Render Driver', 'software'],
  ])('takes %s alone as %s', (name, kind) => {
    expect(rankByOrders([name], [name])).toEqual([{ name, kind }]);
  });
});

describe('the adapters for a request', () => {
  it.each([
    [undefined, [TI, PLAIN, INTEL, LAVAPIPE, SWIFTSHADER]],
    [PLAIN, [PLAIN]],
    [PLAIN.toLowerCase(), [PLAIN]],
    ['rtx 4060', [TI, PLAIN]],
    ['swiftshader', [SWIFTSHADER]],
    ['radeon', []],
  ])('%s', (request, names) => {
    expect(adaptersFor(ranked, request).map(({ name }) => name)).toEqual(names);
  });
});
