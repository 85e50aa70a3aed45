import { type Contents, isMixed } from '../../data/contents.js';
import { clamp, range } from '../../util/collections.js';
import { Random } from '../../util/random.js';
import { bufferUsage, submit } from '../device.js';
import type { Builtin, Builtins } from '../pipelines/builtins.js';
import { encodePass, launchOf } from '../pipelines/launch.js';
import { DRAW_WGSL } from './draw.wgsl.js';

const DRAW: Builtin = { code: DRAW_WGSL };
const KINDS: Partial<Record<Contents['type'], number>> = { i32: 0, u32: 0, f32: 1, f16: 2 };
/** With bounds of so many bits, the host's doubles round nothing before the last step, and integers can follow them. */
const EXACT_BITS = 20;
const WORDS_PER_WORKGROUP = 1024;
const MAX_WORKGROUPS = 65_535;

/** The struct `Rule` of draw.wgsl. */
export type DrawRule = Uint32Array<ArrayBuffer>;

/** Undefined unless the contents are random, and the device can draw exactly what the host would. */
export function drawRuleFor(contents: Contents): DrawRule | undefined {
  const { type, length, source } = contents;
  const kind = KINDS[type];
  if (source.kind !== 'random' || kind === undefined || isMixed(contents)) return undefined;
  const scaled = (bits: number): number[] => [source.min, source.max].map((bound) => bound * 2 ** bits);
  const isExact = (bound: number): boolean => Number.isInteger(bound) && Math.abs(bound) < 2 ** EXACT_BITS;
  const fractionBits = range(EXACT_BITS).find((bits) => scaled(bits).every(isExact));
  if (fractionBits === undefined) return undefined;
  const [least = 0, most = 0] = scaled(fractionBits);
  const { counter, key } = new Random(source.seed).state;
  // Integers include their maximum.
  return Uint32Array.of(counter, key, kind, length, least, most - least + Number(kind === KINDS.i32), fractionBits);
}

/** Fills a buffer on the device, which spares each runner the host's time and memory, and an upload. */
export async function draw(device: GPUDevice, builtins: Builtins, rule: DrawRule, target: GPUBuffer): Promise<void> {
  const workgroups = clamp(Math.ceil(target.size / 4 / WORDS_PER_WORKGROUP), 1, MAX_WORKGROUPS);
  let uniform: GPUBuffer | undefined;
  await submit(device, (encoder) => {
    uniform = device.createBuffer({ size: rule.byteLength, usage: bufferUsage() });
    device.queue.writeBuffer(uniform, 0, rule);
    encodePass(encoder, [launchOf(device, builtins.get(DRAW), [uniform, target], workgroups)]);
  }).finally(() => uniform?.destroy());
}
