// Seeded changes to JSON and text. Plain JavaScript, since bench/mutations.mjs runs it too.
const NUMBERS = [0, -1, 1, 2, 3, 0.5, 7, 255, 65_535, 65_537, 2 ** 31, 2 ** 32, 2 ** 53, -(2 ** 53), 1e308, 5e-324];
const NAMES = [
  '',
  ' ',
  '__proto__',
  'constructor',
  'toString',
  'length',
  'N',
  'i',
  'r',
  'end',
  'a/b~',
  '\0',
  '\ud83d',
  '😀',
];
const EXPRESSIONS = ['1 / 0', '0 / 0', '-N', 'N * N * N * N', "'text'", 'true', 'limits.maxBufferSize', 'pow(2, 40)'];
const SHAPES = [null, true, false, [], {}, [[]], [null], { from: 1, to: 65_536 }, { from: 1, to: 1e308, factor: 2 }];
const FRAGMENTS = [
  ...'()[]{}<>,;:.@?!&|=+-*/%\'"\\\n\r\t\0',
  ...['{{', '}}', '{{end}}', '{{else}}', '{{if N}}', '{{for i in 0..N}}', '{{for j in 0..1e15}}', '{{i}}', '..'],
  ...['/*', '*/', '//', 'array<', 'struct S {', 'alias T = T;', 'const N = N;', 'fn ', 'var<', '@size(', '@align('],
  ...[
    'min(',
    'starts[',
    '1e999',
    '0x',
    '4294967296',
    '99999999999999999999',
    'NaN',
    'this',
    'null',
    '\uFEFF',
    '\u2028',
  ],
  ...['@align(5) ', '@size(5) ', 'vec2<Inner>', 'struct Inner {}'],
  ...NAMES,
];
const REPEATS = [2, 3, 40, 300, 4000, 30_000];
const LONGEST_SPAN = 24;
const MOST_CHANGES = 3;

const below = (random, count) => Math.floor(random.next() * count);
/** One change is the likeliest, since it gets furthest past the checks. */
const changeCount = (random) => 1 + below(random, 1 + below(random, MOST_CHANGES));

function changeText(text, random) {
  const start = below(random, text.length + 1);
  const end = start + 1 + below(random, LONGEST_SPAN);
  const [before, span, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  const swapOne = (pattern, choose) => {
    const found = [...text.matchAll(pattern)];
    if (found.length === 0) return String(choose(['1']));
    const { 0: word, index } = random.pick(found);
    return text.slice(0, index) + choose(found.map(([each]) => each)) + text.slice(index + word.length);
  };
  return random.pick([
    () => before,
    () => before + after,
    () => before + random.pick(FRAGMENTS) + after,
    () => before + random.pick(FRAGMENTS) + span + after,
    () => before + random.pick(FRAGMENTS).repeat(random.pick(REPEATS)) + span + after,
    () => before + span.repeat(random.pick(REPEATS)) + after,
    () => swapOne(/\d+/g, () => random.pick(NUMBERS)),
    () => swapOne(/\w+/g, (words) => random.pick(words)),
    () => swapOne(/\w+/g, () => random.pick(NAMES)),
  ])();
}

export function mutateText(text, random) {
  let changed = text;
  for (let left = changeCount(random); left > 0; left--) changed = changeText(changed, random);
  return changed;
}

function placesIn(parent) {
  if (typeof parent !== 'object' || parent === null) return [];
  return Object.keys(parent).flatMap((key) => [{ parent, key }, ...placesIn(parent[key])]);
}

/** Plain assignment to `__proto__` would make no member. */
function put(parent, key, value) {
  Object.defineProperty(parent, key, {
    value: structuredClone(value),
    enumerable: true,
    writable: true,
    configurable: true,
  });
}

function changeValue(document, donors, random) {
  const places = placesIn(document);
  if (places.length === 0) return;
  const { parent, key } = random.pick(places);
  const value = parent[key];
  const isList = Array.isArray(parent);
  const donor = random.pick(placesIn(random.pick(donors)));
  const remove = () => (isList ? parent.splice(Number(key), 1) : delete parent[key]);
  const add = (name, added) => put(parent, isList ? parent.length : name, added);
  const alike = () => put(parent, key, typeof value === 'string' ? changeText(value, random) : random.pick(NUMBERS));
  random.pick([
    alike,
    alike,
    alike,
    remove,
    () => put(parent, key, random.pick(random.pick([NAMES, EXPRESSIONS, SHAPES]))),
    () => put(parent, key, donor.parent[donor.key]),
    () => add(donor.key, donor.parent[donor.key]),
    () => add(random.pick(NAMES), value),
    () => remove() && add(random.pick(NAMES), value),
  ])();
}

const BROKEN_JSON_SHARE = 0.05;

/** The text of one of `documents`, changed. Values move between them, which makes changes that fit the schema. */
export function mutateJson(documents, random) {
  const document = structuredClone(random.pick(documents));
  if (random.next() < BROKEN_JSON_SHARE) return mutateText(JSON.stringify(document), random);
  for (let left = changeCount(random); left > 0; left--) changeValue(document, documents, random);
  return JSON.stringify(document);
}
