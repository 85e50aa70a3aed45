import { type Static, Type } from '@sinclair/typebox';
import { Closed } from '../schema.js';

export const Problem = Closed(
  {
    type: Type.String(),
    title: Type.String(),
    status: Type.Integer(),
    detail: Type.String(),
    errors: Type.Optional(
      Type.Array(
        Closed({ pointer: Type.String({ description: 'A JSON Pointer into the job.' }), message: Type.String() }),
      ),
    ),
  },
  { description: 'An error, by RFC 9457.' },
);
export type Problem = Static<typeof Problem>;

export const WorkloadInfo = Closed({
  name: Type.String(),
  description: Type.String(),
  schema: Type.Object({}, { description: "The JSON Schema of a job's workload field." }),
});

export const T4File = Closed(
  { schema_version: Type.String(), metadata: Type.Object({}), results: Type.Array(Type.Object({})) },
  { description: 'With format=t4: results in the T4 format, version 1.0.0.' },
);
