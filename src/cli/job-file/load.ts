import { access, constants } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { below, type FieldError } from '../../spec/invalid.js';
import { messageOf } from '../../util/errors.js';
import { fileFault, isFile, readText } from '../files.js';
import { JobDocument } from './document.js';
import { type Fields, isFields } from './fields.js';
import { Includes, pathFrom, portable } from './includes.js';
import { fillsOf, kernelsOf, matricesOf, type Place } from './places.js';

/** Gives the id of the blob that a file became. */
export type Upload = (path: string) => Promise<string>;

interface DataFile extends Place {
  path: string;
  form: 'npy' | 'blob';
}

export interface JobFile {
  document: JobDocument;
  /** With its sources read. Its data files are still paths. */
  job: Fields;
  data: DataFile[];
  /** Every file that the job is made from. */
  inputs: string[];
}

/** WGSL that could run has braces, or else an include. */
function isPath(source: unknown): source is string {
  if (typeof source !== 'string' || /[\r\n]/.test(source.trim())) return false;
  return /\.w[ge]sl$/i.test(source.trim()) || /^[^{};"<]+$/.test(source.trim());
}

/** Reads a job and its sources, and checks that its data files are there. Paths start from the job's folder. */
export async function loadJobFile(path: string, includeFolders: readonly string[] = []): Promise<JobFile> {
  const document = await JobDocument.read(path);
  // "x-" fields are a home for YAML's anchors.
  const job = Object.fromEntries(Object.entries(document.fields).filter(([key]) => !/^(?:\$schema$|x-)/.test(key)));
  const folder = dirname(path);
  const at = <T>(pointer: string, step: Promise<T>): Promise<T> =>
    step.catch((error) => Promise.reject(document.refuse([{ pointer, message: messageOf(error) }])));

  const includes = new Includes([...includeFolders, folder]);
  const sources: string[] = [];
  const readCode = async (fields: Fields, field: 'prelude' | 'source'): Promise<void> => {
    const given = fields[field];
    let from = folder;
    // A prelude of one line, such as "#define N 4", need have no braces.
    if (isPath(given) && !(field === 'prelude' && /^\s*(?:#|\/[/*])/.test(given))) {
      const file = pathFrom(folder, given.trim());
      fields[field] = await readText(file);
      fields[`${field}Name`] ??= portable(given.trim());
      sources.push(file);
      from = dirname(file);
    }
    // A prelude becomes a part of sources in any folder, so what it includes is kept at the root.
    const name = field === 'prelude' ? '' : String(fields.sourceName ?? '');
    await includes.gather([fields[field]].flat().join('\n'), { name, folder: from });
  };
  for (const { fields, pointer } of kernelsOf(job)) {
    for (const field of ['prelude', 'source'] as const)
      if (fields[field] !== undefined) await at(below(pointer, field), readCode(fields, field));
  }
  if (includes.files.size > 0 && (job.files === undefined || isFields(job.files))) {
    job.files = { ...Object.fromEntries(includes.files), ...job.files };
  }

  const data: DataFile[] = [];
  const matrices = matricesOf(job);
  for (const place of [...fillsOf(job), ...matrices].filter(({ fields }) => 'file' in fields)) {
    const file = await at(below(place.pointer, 'file'), findData(place.fields, folder));
    const isNpy = extname(file).toLowerCase() === '.npy' && !matrices.includes(place);
    data.push({ ...place, path: file, form: isNpy ? 'npy' : 'blob' });
  }
  return { document, job, data, inputs: [path, ...sources, ...includes.paths, ...data.map((file) => file.path)] };
}

async function findData({ file, ...others }: Fields, folder: string): Promise<string> {
  if (typeof file !== 'string') throw new Error("Expected a path, from the job file's folder.");
  const [other] = Object.keys(others);
  if (other !== undefined) throw new Error(`Give either "file" or "${other}".`);
  const path = pathFrom(folder, file);
  await access(path, constants.R_OK).catch((error) => Promise.reject(fileFault('read', path, error)));
  if (!(await isFile(path))) throw new Error(`Cannot read ${path}: it is not a regular file.`);
  return path;
}

/** Uploads each data file once, and puts its blob in its place in the job, which the API then takes. */
export async function uploadData({ job, data }: JobFile, upload: Upload): Promise<Fields> {
  const ids = new Map<string, string>();
  for (const { fields, path, form } of data) {
    if (!ids.has(path)) ids.set(path, await upload(path));
    fields[form] = ids.get(path);
    delete fields.file;
  }
  return job;
}

/** The service's faults, in the job file's terms: one in a blob is one in the file that it came from. */
export function refusalOf({ document, data }: JobFile, faults: FieldError[]): Error {
  return document.refuse(
    faults.map((fault) => {
      const file = data.find(({ pointer, form }) => fault.pointer === below(pointer, form));
      return file ? { pointer: below(file.pointer, 'file'), message: `${file.path}: ${fault.message}` } : fault;
    }),
  );
}
