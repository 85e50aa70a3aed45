import { kindOf } from '../apply/format.js';
import { checkPatch, mergePatches, type Patch } from '../patch/index.js';
import { parseJson } from '../spec/parse-json.js';
import { messageOf } from '../util/errors.js';
import { readText, writeText } from './files.js';
import { oneLine, say } from './terminal.js';

/** `out` may be one of the files, since all are read first. */
export async function mergePatchesCommand(files: string[], { out }: { out: string }): Promise<void> {
  const patches: Patch[] = [];
  for (const file of files) patches.push(await readPatch(file));
  const merged = mergePatches(patches);
  await writeText(out, `${JSON.stringify(merged, null, 2)}\n`);
  const variants = merged.kernels.flatMap((kernel) => kernel.variants);
  const kinds = [...new Set(variants.map(({ gpu }) => kindOf(gpu)))].join(', ') || 'none';
  say(oneLine(`Wrote ${out}. Kernels: ${merged.kernels.length}. Variants: ${variants.length}. GPUs: ${kinds}.`));
}

async function readPatch(file: string): Promise<Patch> {
  const text = await readText(file);
  try {
    return checkPatch(parseJson(Buffer.from(text)));
  } catch (error) {
    throw new Error(`${file}: ${messageOf(error)}`);
  }
}
