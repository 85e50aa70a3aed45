/** By whole words where the bytes' place allows, since a capture has hundreds of megabytes of them. */
export function isAllZero(bytes: Uint8Array): boolean {
  const wordCount = bytes.byteOffset % 4 === 0 ? bytes.length >>> 2 : 0;
  const words = new Uint32Array(bytes.buffer, wordCount > 0 ? bytes.byteOffset : 0, wordCount);
  for (let index = 0; index < wordCount; index++) if (words[index] !== 0) return false;
  return !bytes.subarray(4 * wordCount).some(Boolean);
}
