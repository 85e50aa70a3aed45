import { bufferBytes, type Contents } from '../../data/contents.js';
import { levelsOf } from '../../data/texture-formats.js';
import type { Binding } from '../../spec/results/kernel.js';
import { sum } from '../../util/collections.js';

/** A range of a buffer, or a view of a texture. What is left out means all of it. */
export type Part = Pick<
  Binding,
  'offset' | 'size' | 'baseMipLevel' | 'mipLevelCount' | 'baseArrayLayer' | 'arrayLayerCount'
>;

/** How much of the contents the parts cover together, from 0 to 1. */
export function shareOf(contents: Contents, parts: Part[]): number {
  const { texture } = contents;
  const bytes = bufferBytes(contents);
  if (!texture) return coveredBy(parts.map(({ offset = 0, size = bytes }) => [offset, offset + size])) / bytes;
  const layers = texture.dimension === '2d' ? texture.size[2] : 1;
  const levels = levelsOf(texture).map(({ mipLevel, rows, rowBytes }) => {
    const spans = parts
      .filter(
        ({ baseMipLevel: first = 0, mipLevelCount: count = Number.POSITIVE_INFINITY }) =>
          mipLevel >= first && mipLevel < first + count,
      )
      .map(({ baseArrayLayer: first = 0, arrayLayerCount: count = layers }): Span => [first, first + count]);
    return { all: rows * rowBytes, covered: (rows * rowBytes * coveredBy(spans)) / layers };
  });
  return sum(levels.map(({ covered }) => covered)) / sum(levels.map(({ all }) => all));
}

type Span = [start: number, end: number];

function coveredBy(spans: Span[]): number {
  let [covered, reached] = [0, 0];
  for (const [start, end] of spans.sort(([left], [right]) => left - right)) {
    covered += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return covered;
}
