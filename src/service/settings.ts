import { resolve } from 'node:path';
import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { Errors, type ValueError, ValueErrorType } from '@sinclair/typebox/errors';
import envPaths from 'env-paths';
import { BACKENDS } from '../hosts/node/backend.js';
import { LIMITS } from '../spec/limits.js';
import { INVITATION_SECONDS } from '../spec/results/invitation.js';
import { Choice } from '../spec/schema.js';
import { quote } from '../util/suggest.js';

const Environment = Type.Object({
  HOST: Type.String({ default: '127.0.0.1' }),
  PORT: Type.Integer({ default: 8080, minimum: 0, maximum: 65_535 }),
  WGTUNE_DATA_DIR: Type.String({ default: envPaths('wgtune', { suffix: '' }).data }),
  WGTUNE_DATABASE_URL: Type.Optional(Type.String()),
  WGTUNE_MACHINE: Type.Optional(Type.String()),
  WGTUNE_WORKERS: Type.Optional(Type.Integer({ minimum: 0 })),
  WGTUNE_RUNNERS: Type.Optional(Type.Integer({ minimum: 1, maximum: 64 })),
  WGTUNE_DEVICE_MEMORY_MB: Type.Integer({ default: 4096, minimum: 1 }),
  WGTUNE_API_KEYS: Type.Optional(Type.String()),
  WGTUNE_OPEN_TO_NETWORK: Type.Boolean({ default: false }),
  WGTUNE_TLS_CERT: Type.Optional(Type.String()),
  WGTUNE_TLS_KEY: Type.Optional(Type.String()),
  WGTUNE_PUBLIC_URL: Type.Optional(Type.String()),
  WGTUNE_INVITATION_SECONDS: Type.Number({
    default: INVITATION_SECONDS.initial,
    exclusiveMinimum: 0,
    maximum: INVITATION_SECONDS.most,
  }),
  WGTUNE_MAX_GUESTS: Type.Integer({ default: 16, minimum: 1 }),
  WGTUNE_MAX_REQUESTS_PER_MINUTE: Type.Integer({ default: 600_000, minimum: 1 }),
  WGTUNE_MAX_QUEUED_JOBS: Type.Integer({ default: 100_000, minimum: 1 }),
  WGTUNE_MAX_JOB_SECONDS: Type.Number({ default: LIMITS.seconds, exclusiveMinimum: 0, maximum: LIMITS.seconds }),
  WGTUNE_KEEP_TRIALS_DAYS: Type.Optional(Type.Number({ exclusiveMinimum: 0 })),
  WGTUNE_KEEP_BLOBS_DAYS: Type.Optional(Type.Number({ exclusiveMinimum: 0 })),
  WGTUNE_WEBHOOK_HOSTS: Type.Optional(Type.String()),
  WGTUNE_WEBHOOK_SECRET: Type.Optional(Type.String()),
  WGTUNE_BACKEND: Choice([...BACKENDS], { default: 'auto' }),
  WGTUNE_TIMER: Choice(['auto', 'wall-clock'], { default: 'auto' }),
  WGTUNE_LOG_LEVEL: Choice(['debug', 'info', 'warn', 'error', 'silent'], { default: 'info' }),
});

export type Settings = Static<typeof Environment>;

/** Only text that spells a value of the variable's type becomes one. */
function typed({ type }: TSchema, given: unknown): unknown {
  if (typeof given !== 'string') return given;
  if (type === 'boolean') return given === 'true' || given === 'false' ? given === 'true' : given;
  return (type === 'integer' || type === 'number') && !Number.isNaN(Number(given)) ? Number(given) : given;
}

/** What a variable must be, given one of its faults. */
function ruleOf({ type, schema }: ValueError): string {
  if (schema.anyOf) return `one of ${schema.anyOf.map((choice: TSchema) => choice.const).join(', ')}`;
  if (type === ValueErrorType.IntegerMinimum) return `>= ${schema.minimum}`;
  if (type === ValueErrorType.NumberExclusiveMinimum) return `> ${schema.exclusiveMinimum}`;
  const isOver = type === ValueErrorType.IntegerMaximum || type === ValueErrorType.NumberMaximum;
  return isOver ? `<= ${schema.maximum}` : schema.type;
}

function parse(variables: Record<string, unknown>): Settings {
  const entries = Object.entries<TSchema>(Environment.properties)
    .map(([name, schema]) => [name, typed(schema, variables[name] ?? schema.default)])
    .filter(([, value]) => value !== undefined);
  const settings = Object.fromEntries(entries);
  // Infinity stands for no limit.
  const errors = [...Errors(Environment, settings)].filter(({ value }) => value !== Number.POSITIVE_INFINITY);
  const faults = errors.map((error) => {
    const name = error.path.slice(1);
    return `${name} is ${quote(String(variables[name]))}, but must be ${ruleOf(error)}.`;
  });
  if (faults.length > 0) throw new Error(faults.join(' '));
  return settings;
}

/** A variable that is set but empty counts as unset, as compose files and CI systems often leave them. */
export function readSettings(overrides: Partial<Settings> = {}): Settings {
  const given = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value));
  const settings = parse({ ...given, ...overrides });
  const url = settings.WGTUNE_DATABASE_URL;
  if (url && !/^postgres(?:ql)?:\/\//i.test(url)) {
    throw new Error('WGTUNE_DATABASE_URL must have the form postgres://user:password@host:5432/database.');
  }
  const publicUrl = settings.WGTUNE_PUBLIC_URL;
  if (publicUrl && !(/^https?:\/\/[^?#@\s]+$/i.test(publicUrl) && URL.canParse(publicUrl))) {
    throw new Error('WGTUNE_PUBLIC_URL must have the form https://host:port/prefix, with no query or password.');
  }
  return { ...settings, WGTUNE_DATA_DIR: resolve(settings.WGTUNE_DATA_DIR) };
}

/** One that is unset becomes empty, so that a child does not inherit a value that was overridden. */
export function asEnvironment(settings: Settings): Record<string, string> {
  const names = Object.keys(Environment.properties) as (keyof Settings)[];
  return Object.fromEntries(names.map((name) => [name, String(settings[name] ?? '')]));
}

/** Those that shape a device on this machine. */
export function deviceSettings(settings: Settings): { runnerCount?: number; memoryBytes: number } {
  return { runnerCount: settings.WGTUNE_RUNNERS, memoryBytes: settings.WGTUNE_DEVICE_MEMORY_MB * 2 ** 20 };
}

/** For a command or a program that listens on no port, and whose own PORT or HOST may mean something else. */
export const UNSERVED: Partial<Settings> = {
  HOST: '127.0.0.1',
  PORT: 0,
  WGTUNE_API_KEYS: undefined,
  WGTUNE_TLS_CERT: undefined,
  WGTUNE_TLS_KEY: undefined,
  WGTUNE_PUBLIC_URL: undefined,
  WGTUNE_LOG_LEVEL: 'error',
};
