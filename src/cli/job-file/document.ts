import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser';
import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { jobJson } from '../../client/job-json.js';
import { findDuplicateKey } from '../../spec/duplicate-keys.js';
import { type FieldError, InvalidJob, keysOf } from '../../spec/invalid.js';
import { noteWrittenFloats } from '../../spec/job/written-floats.js';
import { decodeStrictly, duplicateKeyMessage } from '../../spec/parse-json.js';
import { messageOf } from '../../util/errors.js';
import { fileFault } from '../files.js';
import { type Fields, isFields } from './fields.js';

/** Far more than a person writes, and far fewer than would fill the memory. */
const MAX_ALIASES = 10_000;

const QUOTE_IT = 'Within [ ] and { }, YAML splits an expression at "," and ": ", so put it in quotes.';

interface Parsed {
  value: unknown;
  /** Where a field or an item starts, if the text has it. */
  offsetOf(keys: string[]): number | undefined;
  /** Whether the format's own punctuation has split an expression there. */
  isSplit?(keys: string[]): boolean;
}

type Refuse = (offset: number, message: string) => Error;

/** A JSON or YAML file, which can say where each of its fields stands. */
export class JobDocument {
  readonly fields: Fields;
  private readonly parsed: Parsed;

  private constructor(
    readonly path: string,
    private readonly text: string,
  ) {
    const refuse: Refuse = (offset, message) => new Error(`${this.placeOf(offset)}: ${message}`);
    const parse = /^\.json[c5]?$/i.test(extname(path)) ? parseJsonText : parseYamlText;
    this.parsed = parse(text, refuse);
    if (!isFields(this.parsed.value)) throw refuse(0, 'A job is a map of fields, such as name, buffers and engines.');
    // Through JSON, so that what an alias shares is copied, and NaN and the infinities become the API's texts.
    this.fields = JSON.parse(
      jobJson(this.parsed.value, (value) =>
        typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
      ),
    );
    noteWrittenFloats(this.fields, text, (changed) => parse(changed, refuse).value);
  }

  static async read(path: string): Promise<JobDocument> {
    if (/\.wgsl$/i.test(path)) throw new Error(`${path} is a shader. Write a job for it with: wgtune init ${path}`);
    const bytes = await readFile(path).catch((error) => Promise.reject(fileFault('read', path, error)));
    try {
      return new JobDocument(path, decodeStrictly(bytes));
    } catch (error) {
      throw error instanceof InvalidJob ? new Error(`${path}: ${error.errors[0]?.message}`) : error;
    }
  }

  /** An error that gives each fault its file, line and column. A missing field gets those of its parent. */
  refuse(faults: FieldError[]): Error {
    const lines = faults.map(({ pointer, message }) => {
      const keys = keysOf(pointer);
      const advice = this.parsed.isSplit?.(keys) ? ` ${QUOTE_IT}` : '';
      while (keys.length > 0 && this.parsed.offsetOf(keys) === undefined) keys.pop();
      return [this.placeOf(this.parsed.offsetOf(keys) ?? 0), pointer, message + advice].filter(Boolean).join(': ');
    });
    return new Error(lines.join('\n'));
  }

  private placeOf(offset: number): string {
    const lines = this.text.slice(0, offset).split('\n');
    return `${this.path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
  }
}

function parseJsonText(text: string, refuse: Refuse): Parsed {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0] || !root) {
    const cause = errors[0] ? printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, ' $&') : 'it is empty';
    throw refuse(
      errors[0]?.offset ?? 0,
      `This is not valid JSON: ${cause.toLowerCase()}. JSON is UTF-8 text, with its names and texts in double quotes.`,
    );
  }
  // Comments may hold quotes and brackets.
  const twice = findDuplicateKey(stripComments(text, ' '));
  if (twice) throw refuse(twice.offset, duplicateKeyMessage(twice.key));
  return {
    value: getNodeValue(root),
    offsetOf(keys) {
      let node: typeof root | undefined = root;
      for (const key of keys) node = node && findNodeAtLocation(node, [node.type === 'array' ? Number(key) : key]);
      return (node?.parent?.type === 'property' ? node.parent : node)?.offset;
    },
  };
}

function parseYamlText(source: string, refuse: Refuse): Parsed {
  const text = source.replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: 'error' });
  // An unknown tag is only a warning, but "!FAST" as a restriction would be read as nothing.
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (fault?.code === 'MULTIPLE_DOCS')
    throw refuse(fault.pos[0], 'A second document starts here. Give one job a file.');
  if (fault) {
    const advice = 'A job is UTF-8 text, indented by spaces. Quote an expression that has ": " or starts with "!".';
    throw refuse(fault.pos[0], `This is not valid YAML: ${fault.message}. ${advice}`);
  }
  const offsetOf = (keys: string[]): number | undefined => {
    let node: unknown = document.contents;
    let marked = node;
    for (const key of keys) {
      if (isAlias(node)) node = node.resolve(document);
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && `${item.key.value}` === key) : null;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      marked = pair?.key ?? node;
    }
    return isNode(marked) ? marked.range?.[0] : undefined;
  };
  const isSplit = (keys: string[]): boolean => {
    const node = document.getIn(keys, true);
    const written = isNode(node) && node.range ? text.slice(node.range[0], node.range[1]) : '';
    if (isMap(node)) return !!node.flow && /^[^{]+\?/.test(written);
    return isScalar(node) && node.type === 'PLAIN' && written.split('(').length !== written.split(')').length;
  };
  try {
    return { value: document.toJS({ maxAliasCount: MAX_ALIASES }), offsetOf, isSplit };
  } catch (error) {
    throw refuse(0, `This is not valid YAML: ${messageOf(error)}.`);
  }
}
