// What kernels' authors usually mean by a name. These are guesses, and the starter job says so.

export type Role = 'size' | 'stride' | 'offset' | 'tuning' | 'type' | 'format' | 'other';

const DIRECTIVE_WORDS = new Set(['for', 'in', 'if', 'else', 'end', 'true', 'false', 'and', 'or', 'not', 'defined']);
const PER_THREAD = /per_?(?:thread|invocation|lane)|^(?:items|elements|elems|coarsen\w*)$/;
const ROLES: [Role, RegExp][] = [
  ['type', /(?:^|_)(?:t|d?type|float|scalar|precision)$/],
  ['format', /(?:^|_)format$/],
  // These follow from another name, or from the data.
  ['other', /^(?:lg|log2?)_|_(?:bytes|log2|bits?)$/],
  [
    'tuning',
    /(?:^|_)(?:wg\w*|work_?group\w*|tile\w*|threads|unroll\w*|chunk|per|items|[bt][mnk]|block(?:_size|_dim|_[xymnk])?)(?:_|$)/,
  ],
  ['other', /(?:^|_)(?:bins?|buckets?|iter\w*|steps|passes)(?:_|$)/],
  ['stride', /(?:^|_)(?:stride|pitch|ld[a-d])\d*(?:_|$)/],
  ['offset', /(?:^|_)(?:offset|start|base|first|shift)\d*(?:_|$)/],
  [
    'size',
    /^(?:[mnkwh]|n[xyz]|ne\d*)$|(?:^|_)(?:ne\d+|(?:dim|shape)\d|n|num\w*|size|count|len|length|total|dims?|width|height|depth|n?rows|n?cols|columns|resolution|shape)(?:_|$)/,
  ],
];

export function snakeCase(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, '$1_$2').toLowerCase();
}

export function roleOf(name: string): Role {
  return ROLES.find(([, pattern]) => pattern.test(snakeCase(name)))?.[0] ?? 'other';
}

export function isPerThread(name: string): boolean {
  return PER_THREAD.test(snakeCase(name));
}

export function isPadding(name: string): boolean {
  return /^_|(?:^|_)pad(?:ding)?_?\d*$/i.test(name);
}

/** A harmless value for a float: small where it is a step or a guard, and else 1. */
export function floatFor(name: string): number {
  return /(?:^|_)(?:eps\w*|dt|delta\w*|lr)(?:_|$)/.test(snakeCase(name)) ? 0.001 : 1;
}

/** A value for a name that stands for a word, and not for a number. */
export function textFor(name: string): string | undefined {
  const role = roleOf(name);
  return role === 'type' ? 'f32' : role === 'format' ? 'rgba8unorm' : undefined;
}

/** The axis of a tensor that a size or a stride is for, as in `ne0`, `src_dim1` or `stride_src2`. */
export function axisOf(name: string): number | undefined {
  const [, digit] = /(?:(?:^|_)(?:ne|dim|shape)\d?|stride\w*)(\d)$/.exec(snakeCase(name)) ?? [];
  return digit === undefined ? undefined : Number(digit);
}

export function namesIn(expression: string): string[] {
  const names = expression.replace(/"[^"]*"|'[^']*'|limits\.\w+/g, '').match(/\b[a-z_]\w*\b(?!\s*\()/gi) ?? [];
  return names.filter((name) => !DIRECTIVE_WORDS.has(name));
}
