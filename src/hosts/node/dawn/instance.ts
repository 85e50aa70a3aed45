import { dawnLoadError } from '../../../util/binaries.js';
import { cached } from '../../../util/collections.js';
import { messageOf } from '../../../util/errors.js';
import { isSoftware, type RankedAdapter, rankByOrders } from '../adapter-choice.js';
import { chosenBackend } from '../backend.js';

// Robustness stays on: users run with it, so times without it would not carry over to them.
const TOGGLES = [
  'enable-dawn-features=allow_unsafe_apis,vulkan_enable_f16_on_nvidia',
  'disable-dawn-features=timestamp_quantization',
];
const MATCHES_NONE = 'no adapter has this name';

/** A binary that does not load fails the first request, whose caller can pass the advice on. */
const dawn = await import('webgpu').catch((error) => dawnLoadError(error));
if (!(dawn instanceof Error)) Object.assign(globalThis, dawn.globals);

/** Dawn crashes once an instance is collected, so each lives as long as the process. */
const instances = new Map<string, GPU>();

/** An instance offers only the first adapter whose name contains `filter`, which is fixed when it is made. */
function instanceFor(filter: string): GPU {
  if (dawn instanceof Error) throw dawn;
  const backend = chosenBackend();
  const flags = [...TOGGLES, `adapter=${filter}`, ...(backend === 'auto' ? [] : [`backend=${backend}`])];
  return cached(instances, filter, () => dawn.create(flags));
}

/** Dawn gives whole names only in the error for a filter that matches none. */
function namesIn(error: unknown): string[] {
  return [
    ...new Set([...messageOf(error).matchAll(/backend: '.*?', name: '(.*)'/g)].map((match) => match[1] as string)),
  ];
}

/** The form in which `GPUAdapterInfo.device` holds a name. */
function identifierOf(name: string): string {
  return name
    .replace(/[^A-Za-z0-9]+/g, '-')
    .replace(/^-/, '')
    .toLowerCase();
}

/** Opens the adapter of exactly this name, and never another whose name contains it. */
export async function requestAdapter(name: string): Promise<GPUAdapter> {
  const instance = instanceFor(name);
  let other: string | undefined;
  // The two preferences order discrete and integrated GPUs differently, so a longer name may be first in only one.
  for (const powerPreference of ['high-performance', 'low-power'] as const) {
    const adapter = await instance.requestAdapter({ powerPreference }).catch((error) => {
      throw new Error(`There is no adapter "${name}". There are: ${namesIn(error).join(', ')}.`);
    });
    if (!adapter) throw new Error(`There is no adapter "${name}", nor any other.`);
    if (adapter.info.device === identifierOf(name)) return adapter;
    other = adapter.info.device;
  }
  throw new Error(
    `The adapter "${name}" cannot be opened: Dawn takes the first adapter whose name contains that text, ` +
      `which is ${other}. Give the whole name, or hide the other adapter from this process.`,
  );
}

/** Best first: discrete GPUs, integrated ones, then software. GPUs of one kind stay in the system's order. */
export async function rankAdapters(): Promise<RankedAdapter[]> {
  const instance = instanceFor(MATCHES_NONE);
  const list = (powerPreference: GPUPowerPreference): Promise<string[]> =>
    instance.requestAdapter({ powerPreference }).then(() => [], namesIn);
  const names = await list('high-performance');
  const hasSeveralGpus = names.filter((name) => !isSoftware(name)).length > 1;
  return rankByOrders(names, hasSeveralGpus ? await list('low-power') : names);
}
