import { Type } from '@sinclair/typebox';
import { DeviceSummary, LIMIT_NAMES } from '../../spec/results/device.js';
import type { Hello } from '../wire/messages.js';
import { Count, checked, cut, parseUntrusted } from './untrusted.js';

const MAX_HELLO_BYTES = 2 ** 15;
const MAX_NAME_CHARACTERS = 100;
const MAX_NAMES = 128;

const HelloSchema = Type.Object({
  secret: Type.String({ minLength: 1, maxLength: 256 }),
  info: Type.Object({
    software: Type.Boolean(),
    driver: Type.String(),
    timer: DeviceSummary.properties.timer,
    vendor: Type.String(),
    architecture: Type.Optional(Type.String()),
    limits: Type.Record(
      Type.String({ pattern: '^(max|min|subgroup)[A-Za-z0-9]{1,64}$' }),
      Count(Number.MAX_SAFE_INTEGER),
      { additionalProperties: false, maxProperties: MAX_NAMES },
    ),
    features: Type.Array(Type.String({ pattern: '^[A-Za-z0-9_-]{1,100}$' }), { maxItems: MAX_NAMES }),
  }),
  adapterName: Type.String(),
  browser: Type.Object({ name: Type.String(), version: Type.String() }),
});

/** Reads a page's first message, and throws on a bad one. No error repeats any of it, since it holds the secret. */
export function readHello(data: string | Uint8Array): Hello {
  if (data.length > MAX_HELLO_BYTES) throw new Error("The page's first message is too long.");
  const { secret, info, adapterName, browser } = checked(HelloSchema, parseOrNothing(data), 'first message');
  const { software, timer, limits, features } = info;
  return {
    secret,
    info: {
      software,
      timer,
      driver: oneLine(info.driver),
      vendor: oneLine(info.vendor),
      architecture: oneLine(info.architecture ?? ''),
      // Expressions may name any of these, and a browser that lacks one offers none of it.
      limits: { ...Object.fromEntries(LIMIT_NAMES.map((name) => [name, 0])), ...limits },
      features: [...new Set(features)].sort(),
    },
    adapterName: oneLine(adapterName),
    browser: { name: oneLine(browser.name) || 'Browser', version: oneLine(browser.version) },
  };
}

function parseOrNothing(data: string | Uint8Array): unknown {
  try {
    return parseUntrusted(typeof data === 'string' ? data : new TextDecoder().decode(data));
  } catch {
    return undefined;
  }
}

function oneLine(text: string): string {
  return cut(text, MAX_NAME_CHARACTERS)
    .replace(/[\s\p{Cf}]+/gu, ' ')
    .trim();
}
