import { JobSpec } from '../../spec/job/job-spec.js';
import { WORKLOADS } from '../../workloads/index.js';
import { type Fields, isFields } from './fields.js';

const FILE = { type: 'string', minLength: 1, description: "A .npy, .mtx or raw file, from the job file's folder." };
const SOURCE = "The path of a WGSL file, from the job file's folder; or WGSL, whole or as lines.";

/** Whatever takes a blob takes a file, and whatever takes a source takes a path. */
function withFileForms(key: string, value: unknown): unknown {
  if (key !== 'properties' || !isFields(value)) return value;
  return {
    ...value,
    ...('blob' in value && { file: FILE }),
    ...(isFields(value.source) && { source: { ...value.source, description: SOURCE } }),
    ...(isFields(value.prelude) && { prelude: { ...value.prelude, description: SOURCE } }),
  };
}

/** The JSON Schema of a job file, for editors: the API's job, with the forms that the command line adds. */
export function jobFileSchema(): Fields {
  const workloads = Object.entries(WORKLOADS).map(([name, { description, fields }]) => ({
    ...fields,
    description,
    properties: { name: { const: name }, ...fields.properties },
    required: ['name', ...(fields.required ?? [])],
  }));
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A wgtune job file',
    ...JobSpec,
    properties: {
      $schema: { type: 'string' },
      ...JobSpec.properties,
      workload: { description: 'In place of buffers and engines.', anyOf: workloads },
    },
    patternProperties: { '^x-': { description: "Ignored. A home for YAML's anchors." } },
  };
  return JSON.parse(JSON.stringify(schema, withFileForms));
}
