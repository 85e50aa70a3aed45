// Reads the editor's text as JSON or YAML, and says where each fault and field stands in it.
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { isCollection, isNode, type Node, parseDocument } from 'yaml';
import { findDuplicateKey } from '../../spec/duplicate-keys.js';
import { keysOf } from '../../spec/invalid.js';
import { duplicateKeyMessage } from '../../spec/parse-json.js';
import { messageOf } from '../../util/errors.js';

const MAX_ALIASES = 10_000;

export interface Span {
  from: number;
  to: number;
}

export interface TextFault extends Span {
  message: string;
}

export type Format = 'JSON' | 'YAML';

export interface JobText {
  value?: unknown;
  fault?: TextFault;
  /** Undefined where the text has no such field. */
  spanOf(keys: string[]): Span | undefined;
}

/** YAML would take most broken JSON, and read it in some other way. */
export const formatOf = (text: string): Format => (/^\s*(?:[{[]|\/[/*])/.test(text) ? 'JSON' : 'YAML');

function jsonFault(text: string, { error, offset, length }: ParseError): TextFault {
  const span = { from: offset, to: offset + length };
  const before = text.slice(0, offset).trimEnd();
  const found = text.slice(offset, offset + 2);
  if (/^[\]}]/.test(found) && before.endsWith(','))
    return { from: before.length - 1, to: before.length, message: 'JSON allows no comma after the last item.' };
  if (/^['‘’“”]/.test(found)) return { ...span, message: 'JSON puts names and texts in straight double quotes.' };
  if (/^(?:\/[/*]|#)/.test(found)) return { ...span, message: 'JSON has no comments. YAML has.' };
  const cause = printParseErrorCode(error).replace(/(?<=.)[A-Z]/g, ' $&');
  return { ...span, message: `This is not valid JSON: ${cause.toLowerCase()}.` };
}

function readJson(text: string): JobText {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  const spanOf = (keys: string[]): Span | undefined => {
    let node = root;
    for (const key of keys) node = node && findNodeAtLocation(node, [node.type === 'array' ? Number(key) : key]);
    return node && { from: node.offset, to: node.offset + node.length };
  };
  if (errors[0]) return { fault: jsonFault(text, errors[0]), spanOf };
  const twice = findDuplicateKey(text);
  if (!twice) return { value: JSON.parse(text), spanOf };
  const { offset, key } = twice;
  return { fault: { from: offset, to: offset + key.length + 2, message: duplicateKeyMessage(key) }, spanOf };
}

function readYaml(text: string): JobText {
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: 'error' });
  const spanOf = (keys: string[]): Span | undefined => {
    let node: unknown = document.contents;
    for (const key of keys) node = isCollection(node) ? node.get(key, true) : undefined;
    const range = isNode(node) ? (node as Node).range : undefined;
    return range ? { from: range[0], to: range[1] } : undefined;
  };
  // An unknown tag is only a warning, but "!FAST" as a restriction would be read as nothing.
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (!fault) return { value: document.toJS({ maxAliasCount: MAX_ALIASES }), spanOf };
  const cause = fault.code === 'MULTIPLE_DOCS' ? 'a second document starts here' : fault.message;
  return { fault: { from: fault.pos[0], to: fault.pos[1], message: `This is not valid YAML: ${cause}.` }, spanOf };
}

export function readJobText(text: string, format = formatOf(text)): JobText {
  try {
    return format === 'JSON' ? readJson(text) : readYaml(text);
  } catch (error) {
    const message = `This is not valid ${format}: ${messageOf(error)}.`;
    return { fault: { from: 0, to: 0, message }, spanOf: () => undefined };
  }
}

/** A missing field is marked at its parent, and a field of many lines on its first. */
export function locate(text: string, { spanOf }: JobText, pointer: string): Span {
  const keys = keysOf(pointer);
  while (keys.length > 0 && !spanOf(keys)) keys.pop();
  const { from, to } = spanOf(keys) ?? { from: 0, to: 0 };
  const lineEnd = text.indexOf('\n', from);
  return { from, to: lineEnd < 0 ? to : Math.min(to, lineEnd) };
}

export function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `Line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}
