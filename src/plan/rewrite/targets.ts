import { LRUCache } from 'lru-cache';
import { bufferBytes, type Contents, writeContents } from '../../data/contents.js';
import type { RewriteMode } from '../../spec/job/engine-spec.js';
import { cached } from '../../util/collections.js';
import { Rewriter, type Usage } from '../../wgsl/rewrite/index.js';
import { contentsIn, type Dataset, type Dispatch, type Program } from '../program.js';

/** Each entry point adds about eight parameters, and a search cannot learn many more than this many's. */
export const MOST_TARGETS = 6;
/** WebGPU's default limit on a uniform. */
const MOST_KNOWN_BYTES = 65_536;

/** One entry point of one shader, with all the dispatches of it. */
export interface Target {
  /** The start of its parameters' names. */
  prefix: string;
  entryPoint: string;
  shader: number | undefined;
  dispatches: Dispatch[];
}

/** A program's timed entry points, in the order in which they first run. */
export function targetsIn({ dispatches }: Program): Target[] {
  const groups = new Map<string, Dispatch[]>();
  for (const dispatch of dispatches)
    cached(groups, `${dispatch.shader} ${dispatch.entryPoint}`, () => []).push(dispatch);
  const timed = [...groups.values()].filter((group) => group.some(({ setup }) => !setup));
  const taken = new Set<string>();
  return timed.map((group) => {
    const { entryPoint, shader } = group[0] as Dispatch;
    // A name in an expression is ASCII.
    const stem = entryPoint.replace(/\W/g, '_');
    let label = stem;
    for (let count = 2; taken.has(label); count++) label = `${stem}_${count}`;
    taken.add(label);
    return { prefix: timed.length > 1 ? `rw_${label}_` : 'rw_', entryPoint, shader, dispatches: group };
  });
}

/** Keeps the rewriters of one engine's case, since most configs share their source and its sizes. */
export class Rewriters {
  private readonly known = new LRUCache<string, Rewriter>({ max: 4 * MOST_TARGETS });

  constructor(
    private readonly mode: RewriteMode,
    private readonly dataset: Dataset,
  ) {}

  of(code: string, { entryPoint, dispatches }: Target, program: Program): Rewriter {
    const contentsOf = contentsIn(program, this.dataset);
    const parts = new Map<string, Map<string, Part>>();
    for (const { bindings, immediate } of dispatches) {
      for (const { variable, buffer, offset = 0, size } of [
        ...bindings.filter(({ format, sampler }) => !format && !sampler),
        ...(immediate ? [{ ...immediate, offset: 0 }] : []),
      ])
        cached(parts, variable, () => new Map()).set(`${offset} ${size} ${buffer}`, {
          contents: contentsOf(buffer),
          offset,
          size,
        });
    }
    const known = [...parts].map(([variable, each]) => {
      const all = [...each.values()];
      return {
        variable,
        bytes: sole(all.map(({ contents, size }) => size ?? bufferBytes(contents))),
        hex: sole(all.map(hexOf)),
      };
    });
    const grids = [...new Map(dispatches.map(({ workgroups }) => [String(workgroups), workgroups])).values()];
    const find = (name: string) => known.find(({ variable }) => variable === name);
    const usage: Usage = {
      grids,
      keepsGrid: this.mode === 'drop-in' || dispatches.some(({ indirect }) => indirect),
      bytesOf: (variable) => find(variable)?.bytes || undefined,
      contentsOf: (variable) => {
        const hex = find(variable)?.hex;
        return hex ? new Uint8Array(Buffer.from(hex, 'hex')) : undefined;
      },
    };
    return cached(
      this.known,
      JSON.stringify([entryPoint, grids, known]) + code,
      () => new Rewriter(code, entryPoint, usage),
    );
  }
}

interface Part {
  contents: Contents;
  offset: number;
  size: number | undefined;
}

function sole<T>(values: T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** The bytes that the job spells out. Data that is random, worked out or in a file is no setting to specialise on. */
function hexOf({ contents, offset, size }: Part): string | undefined {
  const { source } = contents;
  if ((source.kind !== 'base64' && source.kind !== 'values') || !(bufferBytes(contents) <= MOST_KNOWN_BYTES))
    return undefined;
  const memory = new ArrayBuffer(bufferBytes(contents));
  writeContents({ ...contents, source }, memory);
  return Buffer.from(memory).toString('hex', offset, size === undefined ? undefined : offset + size);
}
