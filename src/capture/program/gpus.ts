const DISABLED = 'disable-dawn-features=';
const QUANTIZATION = 'timestamp_quantization';

type Create = (flags: string[]) => GPU;

const listeners: ((gpu: GPU) => void)[] = [];

/**
 * Tells `listener` of each GPU object that the program makes with the `webgpu` package, before the program has it.
 * Listeners are called in the order in which they were added.
 */
export function onGpu(listener: (gpu: GPU) => void): void {
  if (listeners.push(listener) === 1) hookAddon();
}

/** However the package is imported or bundled, and whichever copy it is, Dawn itself comes through `dlopen`. */
function hookAddon(): void {
  const { dlopen } = process;
  process.dlopen = function (...args) {
    dlopen.apply(this, args);
    const [module, path] = args as unknown as [{ exports: { create?: Create } }, string];
    const { exports: addon } = module;
    const { create } = addon ?? {};
    if (!/dawn[^/\\]*\.node$/.test(path) || typeof create !== 'function') return;
    const watchedCreate: Create = (flags) => {
      const gpu = create.call(addon, Array.isArray(flags) ? withExactTimestamps(flags) : flags);
      for (const listener of listeners) listener(gpu);
      return gpu;
    };
    const fields = { ...Object.getOwnPropertyDescriptors(addon), create: { value: watchedCreate, enumerable: true } };
    module.exports = Object.create(Object.getPrototypeOf(addon), fields);
  };
}

/** Dawn reads only the last flag of each name, so ours has to repeat the program's own. */
export function withExactTimestamps(flags: string[]): string[] {
  const own = flags.findLast((flag) => String(flag).startsWith(DISABLED))?.slice(DISABLED.length);
  return [...flags, `${DISABLED}${own ? `${own},` : ''}${QUANTIZATION}`];
}
