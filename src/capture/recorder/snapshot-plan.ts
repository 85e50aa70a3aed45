import { sum } from '../../util/collections.js';
import type { BufferSnapshot, SamplerSnapshot, SnapshotBinding, TextureSnapshot } from '../observations.js';
import type { BoundBuffer, BoundTexture, SetGroup } from './bindings.js';
import type { UsedBinding } from './shader-use.js';
import { type Source, Uncapturable } from './source.js';
import { textureSource, viewRangeOf } from './texture-source.js';
import { BUFFER, trueUsage } from './usage.js';

const COPY_ALIGNMENT = 4;

export interface PlannedData {
  description: Omit<BufferSnapshot, 'before'> | Omit<TextureSnapshot, 'before'>;
  source: Source;
  isWritten: boolean;
}

/** What to copy around one dispatch. */
export interface SnapshotPlan {
  bindings: SnapshotBinding[];
  resources: (PlannedData | SamplerSnapshot)[];
  bytes: number;
}

type Used<T> = UsedBinding & T;

/** Throws `Uncapturable` with the reason. */
export function planSnapshot(
  device: GPUDevice,
  used: readonly UsedBinding[],
  groups: readonly (SetGroup | undefined)[],
): SnapshotPlan {
  const plan: SnapshotPlan = { bindings: [], resources: [], bytes: 0 };
  const buffers: Used<BoundBuffer>[] = [];
  const textures: Used<BoundTexture>[] = [];
  for (const use of used) {
    const { group, binding } = use;
    const set = groups[group];
    const bound = set?.group?.entries[binding];
    if (set && !set.group) throw new Uncapturable(`Bind group ${group} was made before the recorder started.`);
    if (!set || !bound) throw new Uncapturable(`${placeOf(use)} has nothing bound.`);
    if (bound.kind === 'other') throw new Uncapturable(`${placeOf(use)} is ${bound.what}.`);
    if (bound.kind === 'buffer') buffers.push({ ...use, ...bound, offset: bound.offset + dynamicOffset(set, use) });
    else if (bound.kind === 'texture') textures.push({ ...use, ...bound });
    else {
      const resource = plan.resources.push({ kind: 'sampler', descriptor: bound.descriptor }) - 1;
      plan.bindings.push({ group, binding, resource });
    }
  }
  for (const overlapping of groupOverlapping(buffers)) addBuffer(plan, overlapping);
  addTextures(plan, device, textures);
  plan.bindings.sort((left, right) => left.group - right.group || left.binding - right.binding);
  // Resources go in the order of their first bindings.
  const order = [...new Set(plan.bindings.map(({ resource }) => resource))];
  plan.resources = order.flatMap((index) => plan.resources[index] ?? []);
  for (const binding of plan.bindings) binding.resource = order.indexOf(binding.resource);
  plan.bytes = sum(plan.resources.map((each) => ('source' in each ? each.source.bytes * (each.isWritten ? 2 : 1) : 0)));
  return plan;
}

export function bufferSource(buffer: GPUBuffer, offset: number, bytes: number, place: string): Source {
  const copied = Math.ceil(bytes / COPY_ALIGNMENT) * COPY_ALIGNMENT;
  if (!(trueUsage(buffer) & BUFFER.copySrc)) {
    throw new Uncapturable(`${place} is a buffer without COPY_SRC from before the recorder started.`);
  }
  if (!(bytes > 0) || offset % COPY_ALIGNMENT !== 0 || offset + copied > buffer.size) {
    throw new Uncapturable(`${place} is a range that cannot be copied, as it is not whole words within its buffer.`);
  }
  return {
    bytes: copied,
    copy: ({ encoder }, staging) => encoder.copyBufferToBuffer(buffer, offset, staging, 0, copied),
    unpack: (staged) => staged.subarray(0, bytes),
  };
}

function placeOf({ group, binding }: UsedBinding): string {
  return `@group(${group}) @binding(${binding})`;
}

function dynamicOffset({ group, offsets }: SetGroup, use: UsedBinding): number {
  if (!offsets?.length) return 0;
  if (!group?.dynamic) throw new Uncapturable(`The layout of group ${use.group} was made before the recorder started.`);
  return offsets[group.dynamic.indexOf(use.binding)] ?? 0;
}

function groupOverlapping(ranges: Used<BoundBuffer>[]): Used<BoundBuffer>[][] {
  const groups: Used<BoundBuffer>[][] = [];
  for (const range of ranges.sort((left, right) => left.offset - right.offset)) {
    const overlaps = ({ buffer, offset, size }: BoundBuffer): boolean =>
      buffer === range.buffer && range.offset < offset + size;
    const group = groups.find((members) => members.some(overlaps));
    if (group) group.push(range);
    else groups.push([range]);
  }
  return groups;
}

function addBuffer(plan: SnapshotPlan, ranges: Used<BoundBuffer>[]): void {
  const first = ranges[0] as Used<BoundBuffer>;
  const bytes = Math.max(...ranges.map(({ offset, size }) => offset + size)) - first.offset;
  const source = bufferSource(first.buffer, first.offset, bytes, placeOf(first));
  const isWritten = ranges.some((range) => range.isWritten);
  const resource = plan.resources.push({ description: { kind: 'buffer', bytes }, source, isWritten }) - 1;
  for (const { group, binding, offset, size } of ranges) {
    const range = size < bytes && { range: { offset: offset - first.offset, size } };
    plan.bindings.push({ group, binding, resource, ...range });
  }
}

function addTextures(plan: SnapshotPlan, device: GPUDevice, views: Used<BoundTexture>[]): void {
  const added: { texture: GPUTexture; format: string; data: PlannedData }[] = [];
  for (const bound of views) {
    const { group, binding, texture } = bound;
    const { description, source } = textureSource(device, bound, placeOf(bound));
    let data = added.find((other) => other.texture === texture && other.format === description.format)?.data;
    if (!data) {
      data = { description, source, isWritten: false };
      added.push({ texture, format: description.format, data });
      plan.resources.push(data);
    }
    data.isWritten ||= bound.isWritten;
    const view = viewRangeOf(bound);
    plan.bindings.push({ group, binding, resource: plan.resources.indexOf(data), ...(view && { view }) });
  }
}
