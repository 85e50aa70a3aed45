import { type Fields, isFields } from '../../cli/job-file/fields.js';
import { fillsOf, kernelsOf, matricesOf } from '../../cli/job-file/places.js';
import { jobJson } from '../../client/job-json.js';
import { below, type FieldError } from '../../spec/invalid.js';
import { noteWrittenFloats } from '../../spec/job/written-floats.js';
import { own } from '../../util/collections.js';
import { formatOf, readJobText } from './job-text.js';
import { fileNameOf, includedBy, isShaderPath, type Shaders } from './shaders.js';

/** Puts in the shaders that the job names or includes, and gives the names of those that were not dropped. */
function putInShaders(job: Fields, shaders: Shaders): FieldError[] {
  const [missing, texts]: [FieldError[], string[]] = [[], []];
  for (const { fields: kernel, pointer } of kernelsOf(job)) {
    for (const field of ['prelude', 'source']) {
      const given = kernel[field];
      if (isShaderPath(given)) {
        kernel[field] = own(shaders, fileNameOf(given));
        kernel[`${field}Name`] ??= given.trim();
        const message = `The page cannot read your folders. Drop ${fileNameOf(given)} on it.`;
        if (kernel[field] === undefined) missing.push({ pointer: below(pointer, field), message });
      }
      texts.push([kernel[field]].flat().join('\n'));
    }
  }
  const files = includedBy(texts, shaders);
  if (Object.keys(files).length > 0 && isFields(job.files ?? {})) job.files = { ...files, ...(job.files as Fields) };
  return missing;
}

function dataFilesIn(job: Fields): FieldError[] {
  const message = 'The page cannot upload data files. Run this job with "wgtune tune --url", which does.';
  const named = [...fillsOf(job), ...matricesOf(job)].filter(({ fields }) => 'file' in fields);
  return named.map(({ pointer }) => ({ pointer: below(pointer, 'file'), message }));
}

/** The body to post for a text that parses to `value`, as `wgtune tune` would make it of a file. */
export function requestFor(text: string, value: unknown, shaders: Shaders): { json: string; faults: FieldError[] } {
  if (!isFields(value))
    return {
      json: '',
      faults: [{ pointer: '', message: 'A job is a map of fields, such as name, buffers and engines.' }],
    };
  // Through JSON, so that what an alias shares is copied, and NaN and the infinities become the API's texts.
  const asParsed = jobJson(value, (each) => (typeof each === 'number' && !Number.isFinite(each) ? String(each) : each));
  // "x-" fields are a home for YAML's anchors.
  const job = Object.fromEntries(
    Object.entries(JSON.parse(asParsed)).filter(([key]) => !/^(?:\$schema$|x-)/.test(key)),
  );
  const faults = [...putInShaders(job, shaders), ...dataFilesIn(job)];
  if (formatOf(text) === 'JSON' && jobJson(job) === asParsed) return { json: text, faults };
  noteWrittenFloats(job, text, (changed) => readJobText(changed).value);
  return { json: jobJson(job), faults };
}
