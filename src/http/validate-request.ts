import type { TObject } from '@sinclair/typebox';
import type { FastifySchemaCompiler } from 'fastify';
import { shapeChecker } from '../spec/check-shape.js';
import { own } from '../util/collections.js';
import { HttpError } from './problem.js';

const PART_NAMES: Record<string, string> = { querystring: 'query parameter', params: 'path part', headers: 'header' };

/** Checks a query, a path or headers as a job is checked. A body is left to its handler. */
export const validateRequest: FastifySchemaCompiler<TObject> = ({ schema, httpPart = '' }) => {
  if (httpPart === 'body') return (value) => ({ value });
  const faultsOf = shapeChecker(schema);
  return (texts: Record<string, unknown>) => {
    const entries = Object.entries(texts).map(([name, text]) => {
      const isNumeric = ['number', 'integer'].includes(own(schema.properties, name)?.type);
      return [name, isNumeric && text !== '' && Number.isFinite(Number(text)) ? Number(text) : text];
    });
    const value = Object.fromEntries(entries);
    const [fault] = faultsOf(value);
    return fault
      ? { error: new HttpError(400, `The ${PART_NAMES[httpPart]} ${fault.pointer.slice(1)}: ${fault.message}`) }
      : { value };
  };
};
