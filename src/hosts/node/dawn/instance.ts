import { create, globals } from 'webgpu';
import { messageOf } from '../../../util/errors.js';

Object.assign(globalThis, globals);

// Robustness stays on: users run with it, so times without it would not carry over to them.
const TOGGLES = [
  'enable-dawn-features=allow_unsafe_apis,vulkan_enable_f16_on_nvidia',
  'disable-dawn-features=timestamp_quantization',
];

/** Dawn crashes once an instance is collected, so each lives as long as the process. */
const instances = new Map<string, GPU>();

export function requestAdapter(name: string): Promise<GPUAdapter | null> {
  const instance = instances.get(name) ?? create([...TOGGLES, `adapter=${name}`]);
  instances.set(name, instance);
  return instance.requestAdapter();
}

/** Dawn lists its adapters only in the error for a name that matches none. */
export async function listAdapters(): Promise<string[]> {
  const listing = await requestAdapter('no adapter has this name').then(() => '', messageOf);
  return [...new Set([...listing.matchAll(/name: '(.*)'/g)].map((match) => match[1] as string))];
}
