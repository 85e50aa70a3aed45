// Turns the OpenAPI document into TypeScript: its schemas, and its routes in the shape that openapi-fetch takes.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { KindGuard } from '@sinclair/typebox';
import { compile } from 'json-schema-to-typescript';

const root = new URL('..', import.meta.url);
const BANNER = '// Generated from openapi.yaml by `npm run openapi`. Do not edit.';

const PRELUDE = `
export interface Page<T> {
  items: T[];
  /** Null on the last page. */
  nextCursor: string | null;
}

type Json<T> = { content: { 'application/json': T } };
`;
/** Fewer fields than this may be the same by chance. */
const LEAST_INHERITED = 4;

const mapValues = (record, convert) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value, key)]));

const closed = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

/** Keeps only what a type can say, and passes each inner schema through `inner`. */
function reduce(schema, inner) {
  const { $ref, type, properties, patternProperties = {}, items } = schema;
  const choices = schema.anyOf ?? schema.oneOf;
  if ($ref) return { tsType: $ref.split('/').at(-1).replace('#', '') };
  if (schema.format === 'binary') return { tsType: 'Blob' };
  if ('const' in schema || schema.enum) return { enum: schema.enum ?? [schema.const] };
  if (choices) return { anyOf: choices.map(inner) };
  if (schema.allOf) return { allOf: schema.allOf.map(inner) };
  if (type === 'array') return { type, items: inner(Array.isArray(items) ? { anyOf: items } : (items ?? {})) };
  if (type !== 'object') return type ? { type } : { tsType: 'unknown' };
  const rest = Object.values(patternProperties)[0] ?? schema.additionalProperties ?? true;
  return {
    ...closed(mapValues(properties ?? {}, inner), schema.required ?? []),
    additionalProperties: typeof rest === 'object' ? inner(rest) : rest,
  };
}

function shapeOf(schema) {
  const bare = (each) => reduce(each, bare);
  return JSON.stringify(bare(schema));
}

/** The document spells shared schemas out wherever they occur. Their names in the source keep the types short. */
async function namesByShape() {
  const inSpec = readdirSync(new URL('dist/spec/', root), { recursive: true }).filter((file) => file.endsWith('.js'));
  const files = inSpec.sort().map((file) => `spec/${file}`);
  const modules = await Promise.all(files.map((file) => import(new URL(`dist/${file}`, root))));
  const schemas = modules.flatMap(Object.entries).filter(([, value]) => KindGuard.IsSchema(value));
  const compound = schemas.filter(([, { type, anyOf }]) => type === 'object' || anyOf);
  return new Map(compound.map(([name, schema]) => [shapeOf(schema), name]));
}

/** Takes from an object the fields of the largest known type that it has all of, and names that type. */
function splitOffBase(type, types) {
  const fieldOf = ({ properties, required }, name) => JSON.stringify([properties?.[name], required?.includes(name)]);
  const [base, inherited = []] =
    [...types]
      .map(([name, known]) => [name, Object.keys(known.properties ?? {}), known])
      .filter(([name, fields]) => fields.length >= LEAST_INHERITED || name === 'PageQuery')
      .filter(([, fields, known]) => known !== type && fields.every((f) => fieldOf(known, f) === fieldOf(type, f)))
      .sort(([, left], [, right]) => right.length - left.length)[0] ?? [];
  if (!base) return { own: type };
  const properties = Object.fromEntries(Object.entries(type.properties).filter(([name]) => !inherited.includes(name)));
  return { base, own: { ...type, properties, required: type.required.filter((name) => name in properties) } };
}

/** For an object without a name, which cannot say `extends`. */
function withBase(type, types) {
  const { base, own } = splitOffBase(type, types);
  if (!base) return type;
  return Object.keys(own.properties).length > 0 ? { allOf: [{ tsType: base }, own] } : { tsType: base };
}

/** Undefined where some part of the type has no name. */
function nameOf({ tsType, anyOf, properties = {} }) {
  if (anyOf) return anyOf.every(nameOf) ? anyOf.map(nameOf).join(' | ') : undefined;
  const item = properties.nextCursor && nameOf(properties.items.items);
  return item ? `Page<${item}>` : tsType;
}

function operationSchema({ summary, parameters = [], requestBody, responses }, convert, types) {
  const required = (given) => given.filter((parameter) => parameter.required);
  const places = [...new Set(parameters.map((parameter) => parameter.in))];
  const byPlace = places.map((place) => {
    const here = parameters.filter((parameter) => parameter.in === place);
    const fields = here.map(({ name, schema, description }) => [name, convert({ description, ...schema })]);
    const names = required(here).map(({ name }) => name);
    return [place, withBase(closed(Object.fromEntries(fields), names), types)];
  });
  const body = ({ content = {} }) => {
    const byType = mapValues(content, ({ schema }) => convert({ ...schema, description: undefined }));
    const json = Object.keys(byType).join() === 'application/json' && nameOf(byType['application/json']);
    return json ? { tsType: `Json<${json}>` } : closed({ content: closed(byType) });
  };
  const successes = Object.fromEntries(Object.entries(responses).filter(([status]) => status < 300));
  const replies = mapValues(successes, (reply) => (reply.content ? body(reply) : { tsType: '{ content?: never }' }));
  const requiredPlaces = required(parameters).map((parameter) => parameter.in);
  const fields = {
    parameters: places.length ? closed(Object.fromEntries(byPlace), requiredPlaces) : { tsType: '{ query?: never }' },
    ...(requestBody && { requestBody: body(requestBody) }),
    responses: closed({ ...replies, default: { tsType: 'Refusal' } }),
  };
  return { description: summary, ...closed(fields) };
}

function format(source) {
  const biome = fileURLToPath(new URL('node_modules/@biomejs/biome/bin/biome', root));
  const command = [biome, 'format', '--stdin-file-path=src/client/api-types.ts'];
  const once = (input) => execFileSync(process.execPath, command, { cwd: root, input, encoding: 'utf8' });
  return once(once(source));
}

export async function clientTypes({ components, paths }) {
  const names = await namesByShape();
  const types = new Map();
  const convert = (schema) => {
    const name = names.get(shapeOf(schema));
    if (name && !types.has(name)) types.set(name, reduce(schema, convert));
    const spelt = name ? { tsType: name } : withBase(reduce(schema, convert), types);
    const type = spelt.properties?.nextCursor && nameOf(spelt) ? { tsType: nameOf(spelt) } : spelt;
    // A list's own description says what its items are.
    if (schema.description && type.items) type.items = { ...type.items, description: undefined };
    return schema.description ? { ...type, description: schema.description } : type;
  };
  for (const [name, schema] of Object.entries(components.schemas)) types.set(name, reduce(schema, convert));
  types.set('Refusal', closed({ content: closed({ 'application/problem+json': { tsType: 'Problem' } }) }));
  const paging = paths['/v1/devices'].get.parameters.map(({ name, schema, description }) => [
    name,
    convert({ description, ...schema }),
  ]);
  types.set('PageQuery', closed(Object.fromEntries(paging), []));
  const route = (methods) => closed(mapValues(methods, (operation) => operationSchema(operation, convert, types)));
  types.set('Paths', closed(mapValues(paths, route)));

  const options = { bannerComment: '', format: false };
  const declare = async ([name, type]) => {
    const { base, own } = splitOffBase(type, types);
    const text = await compile(own, name, options);
    return base ? text.replace(`interface ${name} `, `$&extends ${base} `) : text;
  };
  const texts = await Promise.all([...types].map(declare));
  const compact = texts
    .join('\n')
    .replace(/\/\*\*\n \* (.*)\n \*\//g, '/** $1 */')
    .replace(/\{\n(?!\/\*)/g, '{')
    .replace(/^"(\d{3})":/gm, '$1:')
    .replace(/([{;])"(\d{3})":/g, '$1$2:');
  return format(`${BANNER}\n${PRELUDE}\n${compact}`);
}
