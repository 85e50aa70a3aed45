// What the code that writes a patch and the code that applies it must agree on.
import type { Gpu, PatchKernel, Variant } from '../patch/schema.js';

export const PATCH_FORMAT = 'wgtune-patch';
export const PATCH_VERSION = 1;

/** Throws unless a value says that it is a patch of this version. */
export function checkFormat(value: unknown): void {
  const { format, version } = Object(value);
  if (format !== PATCH_FORMAT) {
    throw new TypeError(`This is not a wgtune patch. Give the parsed JSON of a file that "wgtune optimize" wrote.`);
  }
  if (version !== PATCH_VERSION) {
    const advice = version > PATCH_VERSION ? 'Update wgtune.' : 'Make it again with "wgtune optimize".';
    throw new TypeError(
      `This patch has version ${JSON.stringify(version)}, but this wgtune reads version ${PATCH_VERSION}. ${advice}`,
    );
  }
}

export function kindOf({ vendor, architecture, software }: Gpu): string {
  return software ? 'software' : `${vendor}/${architecture}`;
}

/** A shader is the same one after a checkout has changed its line endings. */
export function withLineFeeds(source: string): string {
  return source.replaceAll('\r\n', '\n');
}

/** FNV-1a of all that decides whether a variant compiles. It shows an edit, and is no defence against one. */
export function checksumOf(
  { entryPoint, constants, layout }: Omit<PatchKernel, 'variants'>,
  { source, overrides, requires }: Variant,
): number {
  const text = JSON.stringify([entryPoint, constants, layout, source, overrides, requires]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** Names the global symbol by which `wgtune optimize` suspends an application's own patches, to see its originals. */
export const OPTIMIZING = 'wgtune.optimizing';
