import { Document, isCollection, isMap, isScalar, type Node, visit } from 'yaml';
import { DEFAULT_LIMITS, isFeature, type TargetSpec } from '../../spec/job/target-spec.js';
import { own } from '../../util/collections.js';
import type { ObservedDevice, Snapshot } from '../observations.js';
import { buffersFor, type JobData } from './buffers.js';
import type { Shader } from './shader.js';
import { workgroupsFor } from './workgroups.js';

/** Limits that no compute kernel can meet. */
const RENDERING_LIMIT = /Vertex|Fragment|Color|InterStage/;
/** Features that no compute kernel can use, or that every job has. */
const IDLE_FEATURE =
  /^(?:core-features|timestamp|indirect-first|clip-|dual-source|primitive-|depth-clip)|blendable|renderable|compression/;
const MOST_LISTED_VALUES = 12;
const MOST_CHARACTERS_IN_LINE = 90;

export interface CapturedDispatch {
  name: string;
  shader: Shader;
  /** From the job's folder. */
  sourcePath: string;
  snapshot: Snapshot;
  device: ObservedDevice;
}

/** A job file that runs one captured dispatch, with `summary` as its opening comment. */
export function jobText(dispatch: CapturedDispatch, data: JobData, summary: string): string {
  const { name, shader, sourcePath, snapshot, device } = dispatch;
  if (snapshot.workgroups.includes(0)) throw new Error('It was dispatched with no workgroups.');
  const workgroups = workgroupsFor(shader, snapshot.workgroups, { ...DEFAULT_LIMITS, ...device.limits });
  const { buffers, bind } = buffersFor(shader, snapshot, data);
  const launch = {
    entryPoint: shader.entryPoint.name.text,
    workgroups: workgroups.counts,
    ...(Object.keys(shader.overrides).length > 0 && { overrides: shader.overrides }),
    ...(Object.keys(bind).length > 0 && { bind }),
  };
  const engine = { name: 'captured', source: sourcePath, ...workgroups.engine, dispatches: [launch] };
  const job = { name, problem: workgroups.problem, target: targetOf(device), buffers, engines: [engine] };
  const document = new Document(job, { aliasDuplicateObjects: false });
  document.commentBefore = ` ${summary}`;
  const remarks = [
    workgroups.reliance && `The workgroup's shape is not tuned, because the kernel ${workgroups.reliance}.`,
    ...otherValues(shader),
    'Add "rewrite: true" to search rewritten forms of the source too.',
  ];
  layOut(document, remarks.filter(Boolean) as string[]);
  return document.toString({ lineWidth: 120, flowCollectionPadding: false });
}

function targetOf(device: ObservedDevice): TargetSpec {
  const limits = Object.entries(device.limits).filter(
    ([name, value]) => !RENDERING_LIMIT.test(name) && value !== (own(DEFAULT_LIMITS, name) ?? value),
  );
  const features = device.features.filter((name) => isFeature(name) && !IDLE_FEATURE.test(name)).sort();
  if (limits.length + features.length === 0) return 'default';
  return { ...(limits.length > 0 && { limits: Object.fromEntries(limits) }), ...(features.length > 0 && { features }) };
}

/** Only the kernel's author can say whether these are tile sizes or facts of the problem. */
function otherValues({ used, flow }: Shader): string[] {
  const values = used.flatMap(({ kind, name, initializer }) => {
    const value = kind !== 'var' && initializer && flow.analysis.valueOf(initializer);
    return typeof value === 'bigint' && value > 0 ? `  ${name.text}: [${value}]` : [];
  });
  if (values.length === 0) return [];
  const advice = 'These could be parameters too, if the result does not depend on them and the grid is made to follow:';
  return [advice, ...values.slice(0, MOST_LISTED_VALUES)];
}

/** Short maps and lists go on one line, and an empty line parts the job's fields. */
function layOut(document: Document, remarks: string[]): void {
  visit(document, {
    Pair(_, { key, value }, path) {
      const [name, depth] = [isScalar(key) ? key.value : undefined, path.length];
      if (depth === 2 && (name === 'buffers' || name === 'engines')) (key as Node).spaceBefore = true;
      const isList = name === 'buffers' || name === 'engines' || name === 'dispatches';
      const isBuffer = depth === 4 && isMap(value) && value.has('fill');
      if (isCollection(value))
        value.flow = !isList && !isBuffer && JSON.stringify(value).length <= MOST_CHARACTERS_IN_LINE;
      if (depth === 5 && name === 'dispatches' && remarks.length > 0)
        (key as Node).commentBefore = remarks.map((line) => ` ${line}`).join('\n');
    },
  });
}
