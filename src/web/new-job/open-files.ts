import { messageOf } from '../../util/errors.js';
import { addDraft, changeDrafts, drafts, textOf } from './drafts.js';
import { includedBy, isShaderPath, type Shaders } from './shaders.js';

const MOST_BYTES = 32 * 2 ** 20;
const JOB_FILE = /\.(?:json|ya?ml)$/i;

async function read(file: File): Promise<string> {
  if (!isShaderPath(file.name) && !JOB_FILE.test(file.name))
    throw new Error(`${file.name} is neither a shader (.wgsl, .wesl) nor a job (.json, .yaml).`);
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than ${MOST_BYTES / 2 ** 20} MiB.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** A job becomes a draft, and a shader is kept for the jobs that name it. One that no job uses gets a job written for it. */
export async function openFiles(files: File[]): Promise<void> {
  const texts = await Promise.all(files.map(async (file) => [file.name, await read(file)] as const));
  const dropped = texts.filter(([name]) => isShaderPath(name));
  const shaders = { ...drafts.value.shaders, ...Object.fromEntries(dropped) };
  changeDrafts({ shaders });
  for (const [name, text] of texts) if (JOB_FILE.test(name)) addDraft(name, text);
  if (dropped.length < texts.length) return;

  const words = new Set(textOf(drafts.value).split(/[\s"',/\\<>{}[\]]+/));
  const isNamed = (name: string): boolean => (/\s/.test(name) ? textOf(drafts.value).includes(name) : words.has(name));
  const included = Object.values(includedBy(Object.values(shaders), shaders));
  if (dropped.some(([each]) => isNamed(each))) return;
  for (const [name, text] of dropped)
    if (/@\s*compute\b/.test(text) && !included.includes(text)) await draftFor(name, shaders);
}

async function draftFor(name: string, shaders: Shaders): Promise<void> {
  try {
    const { starterFor } = await import('./starter.js');
    addDraft(name, starterFor(name, shaders));
  } catch (error) {
    throw new Error(
      `${name} is kept for a job with "source: ${name}", but none could be written for it: ${messageOf(error)}`,
    );
  }
}
