import { Document, isCollection, isMap, isScalar, type Node, visit } from 'yaml';
import { guessBuffer, sizeMembers, variablesOf } from './data.js';
import { doubtAbout, workgroupsFor } from './grid.js';
import { readLaunch } from './launch.js';
import type { Shader } from './shader.js';
import { Sizes } from './sizes.js';
import { guessSpace } from './space.js';
import { axesOf, guessTexture } from './textures.js';

export interface Starter {
  yaml: string;
  /** The same as data. */
  job: { engines: object[] };
  /** What its author should look at. */
  checks: string[];
}

/** A job for a shader as YAML with comments. `source` is its path from the job's folder, or its text. */
export function starterJob(shader: Shader, name: string, source: string, prelude: string): Starter {
  const launches = shader.entries.map((entry) => readLaunch(entry, shader));
  const bounds = launches.flatMap(({ axes }) => axes.map(({ bound }) => bound));
  const space = guessSpace(shader, launches, bounds);
  const variables = variablesOf(shader);
  const textureAxes = Math.max(0, ...variables.filter(({ isWritten }) => isWritten).map(axesOf));
  const sizes = new Sizes(shader, launches, sizeMembers(variables, bounds), space.sizes, textureAxes);
  const mayFilter = variables.every(({ sampleType }) => sampleType !== 'depth');
  const guesses = variables.map((each) => ({
    variable: each.variable,
    ...(each.layout ? guessBuffer(each, each.layout, shader, sizes) : guessTexture(each, sizes, mayFilter)),
  }));
  const buffers = Object.fromEntries(guesses.map(({ variable, spec }) => [variable, spec]));

  const isTuned = Object.keys(space.parameters).length > 0;
  const unstated = Object.keys(space.parameters).filter((key) => !Object.hasOwn(space.default, key));
  const hasDefault = isTuned && unstated.length === 0;
  const engine = {
    name,
    source,
    ...(prelude && { prelude }),
    ...(isTuned && { parameters: space.parameters }),
    ...(space.replacement && { workgroupSize: space.replacement }),
    ...(space.restrictions.length > 0 && { restrictions: space.restrictions }),
    ...(hasDefault && { default: space.default }),
    dispatches: launches.map((launch) => ({
      ...(launches.length > 1 && { entryPoint: launch.entry.declaration.name.text }),
      workgroups: workgroupsFor(launch, sizes, space),
    })),
  };
  const job = { name, problem: { ...sizes.problem, ...space.constants }, buffers, engines: [engine] };
  const document = new Document(job, { aliasDuplicateObjects: false });
  const checks: string[] = [];
  const explain = (path: (string | number)[], text: string): void => comment(document, path, text);
  const check = (path: (string | number)[], text: string): void => {
    explain(path, `Check: ${text}`);
    checks.push(`${path.at(-1)}: ${text}`);
  };

  check(['problem'], 'Set the sizes that you really run. The best config depends on them.');
  for (const key of space.guessed) check(['problem', key], 'The shader gives it no value, so this one is made up.');
  if (shader.switches.length > 0) {
    check(
      ['problem'],
      `These flags are off. Set those that your host code sets, by init's -D: ${shader.switches.join(', ')}`,
    );
  }
  if (guesses.length > 0) {
    explain(['buffers'], 'By variable name. A length counts scalars. Your own data: fill: {file: input.npy}');
    check(
      ['buffers'],
      `Lengths are guesses. Outputs are compared with those of ${hasDefault ? 'the default config' : 'other configs'}, unless they have "expect".`,
    );
  }
  for (const guess of guesses) if (guess.check) check(['buffers', guess.variable], guess.check);
  if (!guesses.some(({ spec }) => spec.output)) check(['engines'], 'Nothing is an output, so results go unchecked.');
  const inEngine = (key: string): (string | number)[] => ['engines', 0, key];
  if (prelude) explain(inEngine('prelude'), "It gives these names their types. The job's values replace the numbers.");
  if (space.replacement) {
    explain(
      inEngine('workgroupSize'),
      'The shader has a literal @workgroup_size. This tunes it, and leaves the file as it is.',
    );
  }
  const spare = Object.entries(space.spare).map(([key, values]) => `  ${key}: [${values.join(', ')}]`);
  if (isTuned) explain(inEngine('parameters'), 'The values to try. A range is {from: 32, to: 256, factor: 2}.');
  else {
    const advice = 'Write it as "const WG = 64;", use WG wherever the code relies on it, and run init again.';
    check(inEngine('source'), `Nothing is tuned yet: the code may rely on its workgroup size. ${advice}`);
  }
  if (spare.length > 0)
    explain(inEngine(isTuned ? 'parameters' : 'source'), ['The shader also takes:', ...spare].join('\n'));
  if (unstated.length > 0) {
    const advice = `To have the gain stated over what you run today, give init ${unstated.map((key) => `-D ${key}=VALUE`).join(' ')}`;
    check(
      inEngine('parameters'),
      `There is no default, as the shader has no value for ${unstated.join(', ')}. ${advice}`,
    );
  }
  if (hasDefault) explain(inEngine('default'), 'What you run today. The gain is stated over it.');
  const order =
    launches.length > 1
      ? ' Each entry point runs once, in the order of the source. Add the passes that your host code repeats.'
      : '';
  check(inEngine('dispatches'), `The workgroups must cover the problem under every config.${order}`);
  for (const [index, launch] of launches.entries()) {
    const doubt = doubtAbout(launch, sizes);
    if (doubt) check([...inEngine('dispatches'), index, 'workgroups'], doubt);
  }
  return { yaml: layOut(document), job, checks };
}

function comment(document: Document, path: (string | number)[], text: string): void {
  const parent = path.length > 1 ? document.getIn(path.slice(0, -1)) : document.contents;
  const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key;
  if (!key) return;
  const lines = text.split('\n').flatMap((line) => line.match(/\s*\S.{0,100}(?=\s|$)/g) ?? []);
  const wrapped = lines.map((line) => (line.startsWith('  ') ? ` ${line}` : ` ${line.trim()}`));
  (key as Node).commentBefore = [(key as Node).commentBefore ?? [], wrapped].flat().join('\n');
}

/** Short maps and lists go on one line, and an empty line parts the job's fields. */
function layOut(document: Document): string {
  visit(document, {
    Pair(_, { key, value }, path) {
      const isTop = path.length === 2;
      const name = isScalar(key) ? key.value : undefined;
      if (isTop && name !== 'name') (key as Node).spaceBefore = true;
      const [isResource, isInEngine] = [path.length === 4, path.length === 5];
      const isBlock = isTop || isResource || (isInEngine && name !== 'default' && name !== 'workgroupSize');
      if (isCollection(value)) value.flow = !isBlock;
    },
  });
  return document.toString({ lineWidth: 120, flowCollectionPadding: false });
}
