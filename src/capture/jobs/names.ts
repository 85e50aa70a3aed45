import type { ObservedKernel } from '../observations.js';

const MOST_CHARACTERS = 60;
/** Windows has no files of these names. */
const DEVICE_NAME = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;

/** Gives each kernel a name that is safe in a path and a command, and that differs from the others in any letter case. */
export class KernelNames {
  private readonly counts = new Map<string, number>();

  next({ label, entryPoint }: ObservedKernel): string {
    const wish = slug(label) || slug(entryPoint) || 'kernel';
    const base = DEVICE_NAME.test(wish) ? `${wish}-kernel` : wish;
    let name = base;
    while (this.counts.has(name.toLowerCase())) {
      const count = (this.counts.get(base.toLowerCase()) ?? 1) + 1;
      this.counts.set(base.toLowerCase(), count);
      name = `${base}-${count}`;
    }
    this.counts.set(name.toLowerCase(), 1);
    return name;
  }
}

function slug(text: string): string {
  const words = text.normalize().match(/[\p{L}\p{N}_]+/gu) ?? [];
  return [...words.join('-')].slice(0, MOST_CHARACTERS).join('').replace(/-$/, '');
}
