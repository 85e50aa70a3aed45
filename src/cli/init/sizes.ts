import type { Config } from '../../spec/schema.js';
import type { Launch } from './launch.js';
import { axisOf, roleOf, snakeCase } from './names.js';
import type { Shader } from './shader.js';

/** By the number of dimensions: about a million elements, or fewer where a kernel loops over a whole side or writes a 1d texture. */
const SIDES = [2 ** 20, 512, 64];
const SHORT_SIDE = 4096;
const TOTAL = /^(?:ne|n_?elem\w*|num_?el\w*)$/i;
const DEFAULT_NAMES = [['N'], ['WIDTH', 'HEIGHT'], ['WIDTH', 'HEIGHT', 'DEPTH']];

/** The problem's sizes: those that the shader names, and as many more as its grid needs. */
export class Sizes {
  readonly problem: Config = {};
  private readonly byMember = new Map<string, string>();
  private readonly dimensions: number;
  private readonly side: number;

  /** `members` are the uniforms' members that hold sizes, and `constants` the shader's names that do. */
  constructor(
    private readonly shader: Shader,
    launches: Launch[],
    members: string[],
    constants: string[],
    /** The most axes of a texture that the shader writes. */
    textureAxes = 0,
  ) {
    const isTensor = members.some((member) => axisOf(member) === 0);
    const ofTensor = new Set(
      members.filter((member) => isTensor && (axisOf(member) !== undefined || TOTAL.test(member))),
    );
    const named = new Set([...members, ...constants]);
    const isFlat = launches.every(({ axes }) => axes.length <= 1);
    const isCube = isFlat && [...named].filter((name) => /^(?:width|height|depth|n[xyz])$/i.test(name)).length > 2;
    this.dimensions = Math.max(
      isCube ? 3 : isTensor ? 2 : 1,
      textureAxes,
      Math.min(2, named.size),
      ...launches.map(({ axes }) => axes.length),
    );
    const loopsOverAll =
      /for \( var \w+ (?:: \w+ )?= 0\w? ; \w+ < (?:\w+ \. )?(\w+)[^;]*; \w+ (?:\+ \+|\+ = 1\w? \)|= \w+ \+ 1\w? \))/g;
    const isAllPairs = [...shader.text.matchAll(loopsOverAll)].some(
      ([, bound = '']) => bound === 'arrayLength' || roleOf(bound) === 'size',
    );
    this.side =
      this.dimensions === 1 && (isAllPairs || textureAxes > 0) ? SHORT_SIDE : (SIDES[this.dimensions - 1] as number);
    for (const name of constants) this.problem[name] = shader.tunables.get(name)?.value ?? this.side;
    if (isTensor) this.shapeTensor(ofTensor);
    for (const member of members) this.byMember.set(member, this.byMember.get(member) ?? this.add(member));
    const defaults = DEFAULT_NAMES[this.dimensions - 1] as string[];
    for (const name of defaults.slice(this.names.length)) this.add(name);
  }

  /** The problem's name for a member or a constant that is a size, or an expression of its names. */
  nameOf(name: string): string | undefined {
    return this.byMember.get(name) ?? (Object.hasOwn(this.problem, name) ? name : undefined);
  }

  /** The size along an axis, where the shader does not show which it is. */
  along(axis: number): string | undefined {
    const usual = [/WIDTH|COL|^N?[WX]$/i, /HEIGHT|ROW|^N?[HY]$/i, /DEPTH|^N?Z$/i][axis];
    return this.names.find((name) => usual?.test(name)) ?? this.largest[axis];
  }

  /** What one workgroup each is launched for. */
  get rows(): string {
    return this.names.find((name) => /ROW|BATCH|HEIGHT|^M$/i.test(name)) ?? (this.largest[0] as string);
  }

  /** Enough for an array over the whole problem. */
  get elements(): string {
    return this.largest.join(' * ');
  }

  /** Every tensor is taken for a matrix of one shape, with its first axis along the rows. */
  private shapeTensor(members: ReadonlySet<string>): void {
    const sides = [this.add('COLS'), this.add('ROWS')];
    for (const member of members) {
      const axis = axisOf(member);
      this.byMember.set(member, axis === undefined ? sides.join(' * ') : (sides[axis] ?? '1'));
    }
  }

  private get names(): string[] {
    return Object.keys(this.problem);
  }

  private get largest(): string[] {
    return this.names.sort((a, b) => Number(this.problem[b]) - Number(this.problem[a])).slice(0, this.dimensions);
  }

  private add(wanted: string): string {
    let name = snakeCase(wanted).toUpperCase();
    // A member such as params.N is no use of the job's N, but a constant of that name would be replaced.
    while (
      Object.hasOwn(this.problem, name) ||
      this.shader.module.declarations.has(name) ||
      this.shader.definitions.has(name) ||
      this.shader.tunables.has(name) ||
      this.shader.switches.includes(name) ||
      Object.hasOwn(this.shader.settings, name)
    ) {
      name = `PROBLEM_${name}`;
    }
    this.problem[name] = this.side;
    return name;
  }
}
