import { below, InvalidJob } from '../../spec/invalid.js';
import { type KernelSpec, wholeText } from '../../spec/job/engine-spec.js';
import { describePlace, EditedText, type Place } from '../../wgsl/edited-text.js';
import { SourceFault } from '../../wgsl/preprocess/fault.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import type { Specialised } from '../../wgsl/transform/template.js';
import type { ShaderSource } from './sources.js';

// A prelude and its source are filled in as one text, so that each sees the other's macros.

export interface Prelude {
  name: string;
  pointer: string;
  lines: number;
}

export function withPrelude(
  source: ShaderSource,
  { prelude, preludeName: name = 'prelude' }: Pick<KernelSpec, 'prelude' | 'preludeName'>,
  kernelPointer: string,
): ShaderSource {
  if (prelude === undefined) return source;
  const before = `${wholeText(prelude)}\n`;
  const lines = EditedText.of(before).placeOf(before.length).line - 1;
  return { ...source, text: before + source.text, prelude: { name, pointer: below(kernelPointer, 'prelude'), lines } };
}

/** Turns a place in the joined text into one in the prelude, or in the source. */
export function placeAsWritten({ name, prelude }: ShaderSource, place: Place): Place {
  if (!prelude || place.file !== name) return place;
  return place.line > prelude.lines ? { ...place, line: place.line - prelude.lines } : { ...place, file: prelude.name };
}

/** The same, for what filling the joined text in has thrown. */
export function faultAsWritten(source: ShaderSource, error: unknown): unknown {
  const { name: file, prelude } = source;
  if (!prelude || !(error instanceof InvalidJob)) return error;
  const pointerOf = (place: Place, pointer: string): string =>
    place.file === file && place.line <= prelude.lines ? prelude.pointer : pointer;
  if (error instanceof SourceFault) {
    const { errors, reason, place, isDeliberate } = error;
    const pointer = pointerOf(place, errors[0]?.pointer ?? source.pointer);
    return new SourceFault(pointer, reason, placeAsWritten(source, place), isDeliberate);
  }
  // The fault of a directive in braces has its place only at the start of its message.
  const errors = error.errors.map(({ pointer, message }) => {
    const place = { file, line: Number(/^Line (\d+)/.exec(message)?.[1]), column: 1, sourceLine: '' };
    if (pointer !== source.pointer || !message.startsWith(describePlace(place))) return { pointer, message };
    const rest = message.slice(describePlace(place).length);
    return { pointer: pointerOf(place, pointer), message: describePlace(placeAsWritten(source, place)) + rest };
  });
  return new InvalidJob(errors);
}

/** WGSL wants `enable` and its kin before all declarations, and a prelude's come before the source's directives. */
export function withDirectivesFirst(specialised: Specialised): Specialised {
  const { code, module = parseLeniently(code.text) } = specialised;
  const first = module.items.findIndex(({ kind }) => kind !== 'directive');
  const late = first < 0 ? [] : module.items.slice(first).filter(({ kind }) => kind === 'directive');
  if (late.length === 0) return { ...specialised, module };
  const copy = (origin = 0, end?: number) => ({ text: code.text.slice(origin, end), origin, isCopy: true });
  const pieces = [
    ...late.flatMap(({ start, end }) => [copy(start, end), { text: '\n', origin: end, isCopy: false }]),
    ...late.map(({ start }, index) => copy(late[index - 1]?.end, start)),
    copy(late.at(-1)?.end),
  ];
  return { ...specialised, code: code.assembled(pieces), module: undefined };
}
