// Seeded inputs and a checksum of outputs, for Node and for pages.
let state = 1;

function next() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

export const elementsOf = (shape) => shape.reduce((product, length) => product * length, 1);

/** Between `-scale` and `scale`. */
export const randomFloats = (length, scale = 1) => new Float32Array(length).map(() => (2 * next() - 1) * scale);

export const randomIntegers = (length, below) => new Int32Array(length).map(() => next() * below);

/** FNV-1a of the bytes of some typed arrays. */
export function checksum(arrays) {
  let hash = 0x811c9dc5;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    for (const byte of new Uint8Array(buffer, byteOffset, byteLength)) hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}
