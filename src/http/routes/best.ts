import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { findBest, findBestForAll } from '../../history/best.js';
import { winnerTable } from '../../history/winner-table.js';
import { completeProblem } from '../../plan/job/admit.js';
import { shapeChecker } from '../../spec/check-shape.js';
import { parseJson } from '../../spec/parse-json.js';
import { matchingDevices } from '../../spec/results/device-choice.js';
import { BufferTypes } from '../../spec/results/lookups.js';
import { Closed, Config, Name } from '../../spec/schema.js';
import { messageOf } from '../../util/errors.js';
import { quote } from '../../util/suggest.js';
import { HttpError } from '../problem.js';
import { BAD_QUERY, PartName, problem, ref } from '../schemas.js';
import type { Routes } from '../services.js';

/** Reads a query parameter that holds JSON. */
function jsonReader<Schema extends TSchema>(name: string, schema: Schema, example: string) {
  const faultsOf = shapeChecker(schema);
  return (text: string): Static<Schema> => {
    try {
      const given = parseJson(Buffer.from(text));
      const [fault] = faultsOf(given);
      if (fault) throw new Error(`${fault.pointer} ${fault.message}`.trim());
      return given;
    } catch (error) {
      throw new HttpError(
        400,
        `The query parameter ${name} must be a JSON object such as ${example}. ${messageOf(error)}`,
      );
    }
  };
}

const readProblem = jsonReader('problem', Config, '{"N":1024}');
const readTypes = jsonReader('types', BufferTypes, '{"y":"f32"}');
const NONE_WRONG = 'A config that a job found to be wrong-result is never given, unless that job is removed.';

export const bestRoutes: Routes = async (app, { store }) => {
  app.get(
    '/v1/best',
    {
      schema: {
        operationId: 'getBest',
        summary: 'Look up the best known config',
        tags: ['results'],
        querystring: Closed({
          name: Name,
          part: PartName,
          problem: Type.Optional(Type.String({ description: 'JSON, such as {"N":1024}.' })),
          types: Type.Optional(
            Type.String({ description: 'The types that buffers must have. JSON, such as {"y":"f32"}.' }),
          ),
          device: Type.Optional(Type.String({ minLength: 1, description: 'An id, part of a name, or "all".' })),
        }),
        response: {
          200: ref(
            'Recommendation',
            'The winner of that problem, or of the nearest one whose config is allowed for it.',
          ),
          ...BAD_QUERY,
          404: problem('No stored config can serve that problem.'),
        },
      },
    },
    async ({ query: { name, part: asked, problem = '{}', types, device = '' } }) => {
      const part = asked ?? (await store.winners.solePart(name));
      const isForAll = device === 'all';
      const devices = matchingDevices(isForAll ? '' : device, await store.devices.list());
      const best = await (isForAll ? findBestForAll : findBest)(store, {
        name,
        part,
        problem: completeProblem(name, readProblem(problem)),
        types: types === undefined ? undefined : readTypes(types),
        devices,
      });
      if (best) return best;
      if (!(await store.winners.hasAny(name)))
        throw new HttpError(404, `No job with the name ${quote(name)} has a winner. Check the name, or tune it first.`);
      const where = isForAll ? 'was ok on every device that has tuned it, and ' : '';
      const onDevice = device && !isForAll ? ` on ${quote(device)}` : '';
      throw new HttpError(
        404,
        `No stored config of ${quote(name)}${onDevice} ${where}is allowed for that problem${types ? ' and those types' : ''}. Check the names in the problem, name its part, or tune it first. ${NONE_WRONG}`,
      );
    },
  );

  app.get(
    '/v1/winners',
    {
      schema: {
        operationId: 'getWinners',
        summary: 'Export the winners of a name, by device and problem',
        tags: ['results'],
        querystring: Closed({
          name: Name,
          device: Type.Optional(Type.String({ minLength: 1, description: 'An id, or part of a name. Default: all.' })),
        }),
        response: {
          200: ref('WinnerTable', 'The table that wgtune/picker chooses from.'),
          ...BAD_QUERY,
          404: problem('No job of that name has a winner.'),
          422: problem('The table would be too large.'),
        },
      },
    },
    async ({ query: { name, device = 'all' } }) => {
      const devices = matchingDevices(device === 'all' ? '' : device, await store.devices.list());
      const table = await winnerTable(store, name, devices);
      if (table.winners.length > 0) return table;
      const onDevice = device === 'all' ? '' : ` on ${quote(device)}`;
      throw new HttpError(404, `No job named ${quote(name)} has a winner${onDevice}. Tune it first. ${NONE_WRONG}`);
    },
  );
};
