import { Scope } from '../../space/scope.js';
import type { Config, Value } from '../../spec/schema.js';
import { own } from '../../util/collections.js';
import type { EditedText } from '../../wgsl/edited-text.js';
import { MissingValue, SourceFault } from '../../wgsl/preprocess/fault.js';
import { Files } from '../../wgsl/preprocess/files.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { type Token, tokenize } from '../../wgsl/syntax/tokens.js';
import type { Module } from '../../wgsl/syntax/tree.js';
import { SourceSet, type Surroundings } from '../../wgsl/transform/source-set.js';
import { Template } from '../../wgsl/transform/template.js';
import { type Branches, readBranches } from './branches.js';
import { type Gap, gapsIn, undeclaredIn } from './gaps.js';
import { namesIn, roleOf, textFor } from './names.js';

const STAND_IN = 16;

/** A shader under some values, with stand-ins for the names that still lack one. */
export interface Reading {
  code: EditedText;
  module: Module;
  standIns: Config;
  gaps: Gap[];
}

export function placeholderNames(tokens: readonly Token[]): string[] {
  const directives = tokens.filter(({ kind }) => kind === 'placeholder').map(({ text }) => text);
  const counters = directives.map((text) => /^for\s+(\w+)/.exec(text)?.[1]);
  return directives.flatMap(namesIn).filter((name) => !counters.includes(name));
}

/** A shader with the files that it includes and imports. */
export class Sources {
  /** All their text, whichever branch it is in. */
  readonly whole: string;
  readonly branches: Branches;
  private readonly placeholders: string[];
  private readonly surroundings: Surroundings;

  constructor(
    private readonly text: string,
    sourceName: string,
    files: Record<string, string>,
  ) {
    const texts = [text, ...Object.values(files)];
    this.whole = texts.join('\n');
    this.branches = readBranches(texts);
    this.placeholders = placeholderNames(tokenize(this.whole));
    this.surroundings = { sourceName, files: Files.of(files), parameters: [] };
  }

  /** Throws `SourceFault` where a directive or an import fails. */
  read(given: Config): Reading {
    const standIns: Config = {};
    const want = (name: string, isType = false): void => {
      if (own(given, name) === undefined) standIns[name] = textFor(name) ?? (isType ? 'f32' : STAND_IN);
    };
    const fill = (): Omit<Reading, 'gaps'> => {
      const scope = Scope.ofProblem({ ...standIns, ...given });
      try {
        const { code, module } = new Template(this.text, scope, '', this.surroundings).specialise(scope.slots);
        return { code, module: module ?? parseLeniently(code.text), standIns };
      } catch (error) {
        if (!(error instanceof MissingValue) || Object.hasOwn(standIns, error.wanted)) throw error;
        want(error.wanted);
        return fill();
      }
    };
    for (const name of this.placeholders) want(name);
    const bare = fill();
    const open = undeclaredIn(bare.module).filter(([name, { asType }]) => this.isJobsToGive(name, asType.length > 0));
    for (const [name, { asType }] of open) want(name, asType.length > 0);
    const filled = open.length > 0 ? fill() : bare;
    return { ...filled, gaps: gapsIn(filled.module, filled.code) };
  }

  /** The live branches with their names as written, and the macros that they define. */
  asWritten(given: Record<string, Value>): { text: string; macros: Map<string, readonly Token[]> } {
    const scope = Scope.ofProblem(given);
    try {
      const { code, macros } = new SourceSet(this.text, scope, '', this.surroundings).asWritten(scope.slots);
      const plain = [...macros].filter(([, { parameters, body }]) => !parameters && body.length > 0);
      return { text: code.text, macros: new Map(plain.map(([name, { body }]) => [name, body])) };
    } catch (error) {
      // A condition needs a value that only the job will give, as `#if {{i}} > 0` does.
      if (!(error instanceof SourceFault)) throw error;
      const defines = [...this.whole.matchAll(/^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.+)/gm)].reverse();
      const plain = defines.filter(([, name = '']) => !this.branches.dependent.has(name));
      const macros = new Map(plain.map(([, name = '', body = '']) => [name, tokenize(body)]));
      return { text: this.whole.replace(/^[ \t]*#.*/gm, ''), macros };
    }
  }

  /** An undeclared name that reads like one of the host's constants, and that no flag would declare. */
  private isJobsToGive(name: string, isType: boolean): boolean {
    if (this.branches.flags.size > 0 && this.branches.declared.has(name)) return false;
    const role = roleOf(name);
    if (isType) return /^[A-Z]/.test(name) && (role === 'type' || name === name.toUpperCase());
    return /^[A-Z]/.test(name) || (role === 'tuning' && !this.branches.declared.has(name));
  }
}
