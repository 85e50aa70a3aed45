import { bufferBytes, type Contents } from '../../data/contents.js';
import { type BufferSpec, isOutput } from '../../spec/job/buffer-spec.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import type { Binding } from '../../spec/results/kernel.js';
import { own } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { control, ENTRIES_PER_TABLE, reportWords, TABLES, WORDS_PER_ENTRY } from '../../wgsl/audit/layout.js';
import { SCAN, SCAN_WORKGROUPS } from '../../wgsl/audit/scan.js';
import type { CasePlan } from '../job/case-plan.js';
import type { ConfigPlan } from '../kernel/kernel-plan.js';
import { type Dispatch, type InstrumentedProgram, isWritable, type Program, type Twins } from '../program.js';
import { twinsOf } from '../rewrite/twins.js';
import { type InstrumentedShaders, instrumentShaders, type PlacedSite } from './instrument-shaders.js';

/** Races are watched in the first dispatch of each entry point, and in later ones up to the first count. */
const WATCHED_DISPATCHES = { usual: 8, most: 32 };
/** A buffer's name is never this, since a job's names hold no NUL. */
const STATE = '\0audit';

/** All that one config's audit needs. */
export interface AuditPlan {
  config: ConfigPlan;
  /** Absent where the shader has nothing to watch, or cannot be instrumented. */
  instrumented?: InstrumentedProgram;
  twins: Twins[];
  /** Of a rewritten config's original. Its code is shorter, so that a sample of its accesses leaves out fewer. */
  original?: AuditPlan;
  sites: PlacedSite[];
  inputs: string[];
  unfilled: string[];
  /** What cannot be audited and why, each to follow "not audited for". */
  gaps: string[];
  isSampled: boolean;
}

export function planAudit(config: ConfigPlan, casePlan: CasePlan, limits: DeviceLimits): AuditPlan {
  const plan = planAlone(config, instrumentShaders(config), casePlan, limits);
  const original = config.rewriting?.original;
  if (!original) return plan;
  // Twins differ from the original only in their data and grids.
  const shaders = instrumentShaders(original);
  const twins = twinsOf(config, casePlan.plainDataset).map((twin) => ({
    ...twin,
    instrumented: planAlone({ ...original, program: twin.original }, shaders, casePlan, limits).instrumented,
  }));
  return { ...plan, twins, original: planAlone(original, shaders, casePlan, limits) };
}

function planAlone(
  config: ConfigPlan,
  result: InstrumentedShaders,
  { spec, plainDataset }: CasePlan,
  limits: DeviceLimits,
): AuditPlan {
  const { program } = config;
  const { binding } = result;
  const roles = bufferRoles(program, spec.buffers);
  // A checksum binds a whole buffer.
  const unwatched = roles.inputs.filter((name) => {
    const contents = own(plainDataset, name)?.contents;
    return contents && bufferBytes(contents) > (limits.maxStorageBufferBindingSize ?? 0);
  });
  const gaps = [
    ...result.gaps,
    ...unwatched.map((name) => `changes to ${quote(name)}, which is larger than a binding may be`),
  ];
  const plan = { config, ...roles, twins: [], sites: [], gaps, isSampled: false };
  if (result.sites.length === 0) return plan;
  const lack = lackOfBindings(program.dispatches, binding, limits);
  if (lack) return { ...plan, gaps: [...gaps, `bounds and races, because it leaves no room under ${lack}`] };

  const watchable = [...program.dispatches.entries()].filter(
    ([, { setup, shader }]) => !setup && result.watchRaces.has(shader),
  );
  const watched = watchedDispatches(watchable);
  const entries = 2 ** Math.floor(Math.log2(ENTRIES_PER_TABLE / Math.max(1, watched.length)));
  const tableWords = watched.length > 0 ? TABLES * ENTRIES_PER_TABLE * WORDS_PER_ENTRY : 0;
  const locals: Record<string, Contents> = {
    [STATE]: { type: 'u32', length: reportWords(result.sites.length) + tableWords, source: { kind: 'zeros' } },
  };
  const dispatches = program.dispatches.map((dispatch, index): Dispatch => {
    const position = watched.indexOf(index);
    const name = `${STATE} ${position}`;
    const values = control(result.sites.length, Math.max(0, position) * entries, position < 0 ? 0 : entries);
    locals[name] = { type: 'u32', length: values.length, source: { kind: 'values', values } };
    const added: Binding[] = [
      { variable: 'wgtune_control', group: 0, binding, type: 'uniform', buffer: name },
      { variable: 'wgtune_state', group: 0, binding: binding + 1, type: 'storage', buffer: STATE },
    ];
    return { ...dispatch, bindings: [...dispatch.bindings, ...added] };
  });
  const instrumented = { ...program, ...result.code, dispatches, locals: { ...program.locals, ...locals } };
  return {
    ...plan,
    sites: result.sites,
    isSampled: result.isSampled || watched.length < watchable.length,
    instrumented: {
      program: watched.length > 0 ? withScan(instrumented) : instrumented,
      state: STATE,
      controls: Object.keys(locals).filter((name) => name !== STATE),
      sites: result.sites.map(({ access }) => access),
    },
  };
}

function withScan({ shaders = [], ...program }: Program): Program {
  const state: Binding = { variable: 'state', group: 0, binding: 0, type: 'storage', buffer: STATE };
  const scan = { entryPoint: 'main', workgroups: [SCAN_WORKGROUPS], bindings: [state], shader: shaders.length };
  return { ...program, shaders: [...shaders, SCAN], dispatches: [...program.dispatches, scan] };
}

/** Of the buffers that the timed steps can write. A set-up step gives its own buffers their contents. */
function bufferRoles(
  { dispatches, transfers = [] }: Program,
  buffers: Record<string, BufferSpec>,
): Pick<AuditPlan, 'inputs' | 'unfilled'> {
  const writtenBy = (isSetup: boolean): Set<string> => {
    const isAmong = ({ setup = false }: { setup?: boolean }): boolean => setup === isSetup;
    const bound = dispatches.filter(isAmong).flatMap(({ bindings }) => bindings.filter(isWritable));
    return new Set([...bound, ...transfers.filter(isAmong).map(({ to }) => to)].map(({ buffer }) => buffer));
  };
  const prepared = writtenBy(true);
  const written = [...writtenBy(false)].flatMap((name) => {
    // A level of a scratch buffer is named like "sums[2]".
    const buffer = own(buffers, name) ?? own(buffers, name.replace(/\[\d+\]$/, ''));
    return buffer ? { name, buffer, isOwn: isOutput(buffer) || !!buffer.scratch } : [];
  });
  return {
    inputs: written.filter(({ isOwn }) => !isOwn).map(({ name }) => name),
    unfilled: written
      .filter(({ name, buffer, isOwn }) => isOwn && !buffer.fill && !prepared.has(name))
      .map(({ name }) => name),
  };
}

function watchedDispatches(timed: [index: number, Dispatch][]): number[] {
  const firsts = [
    ...new Map(
      timed.toReversed().map(([index, { shader, entryPoint }]) => [`${shader} ${entryPoint}`, index]),
    ).values(),
  ];
  const chosen = new Set(firsts.slice(0, WATCHED_DISPATCHES.most));
  for (const [index] of timed) if (chosen.size < WATCHED_DISPATCHES.usual) chosen.add(index);
  return [...chosen];
}

/** The limit that the audit's two bindings would pass. */
function lackOfBindings(dispatches: Dispatch[], binding: number, limits: DeviceLimits): string | undefined {
  const most = (isKind: (type: Binding['type']) => boolean): number =>
    dispatches.reduce((count, { bindings }) => Math.max(count, bindings.filter(({ type }) => isKind(type)).length), 0);
  const needs = {
    maxStorageBuffersPerShaderStage: 1 + most((type) => type === 'storage' || type === 'read-only-storage'),
    maxUniformBuffersPerShaderStage: 1 + most((type) => type === 'uniform'),
    maxBindingsPerBindGroup: binding + 2,
  };
  return Object.entries(needs).find(([limit, need]) => need > (limits[limit] ?? 0))?.[0];
}
