// Reads a JSON list of cases, runs each kernel as it is and rewritten, and prints a line of JSON for each.
// A case has a `seed`, and may have a `program` and a `config` in place of random ones.
import { readFileSync } from 'node:fs';
import { Random } from '../../../dist/util/random.js';
import { usedBy } from '../../../dist/wgsl/reflect/use-graph.js';
import { dispatchFor, Rewriter, Unwritable } from '../../../dist/wgsl/rewrite/index.js';
import { parseLeniently } from '../../../dist/wgsl/syntax/parse.js';
import { randomConfig } from './configs.mjs';
import { compile, run } from './device.mjs';
import { randomGrid, randomInputs } from './inputs.mjs';
import { pathsIn } from './paths.mjs';
import { randomProgram } from './program.mjs';

const MOST_DRAWS = 20;

function bindingsOf(code) {
  const module = parseLeniently(code);
  const used = usedBy(module, module.declarations.get('main'));
  return used.filter(({ kind, attributes }) => kind === 'var' && attributes.length > 0).map(({ name }) => name.text);
}

/** Draws configs until one changes the kernel. */
function rewriteSomehow(random, rewriter, given) {
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const config = given ?? randomConfig(random, rewriter.offers);
    try {
      const rewritten = rewriter.rewrite(config);
      if (rewritten) return { config, rewritten };
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
    }
  }
  return {};
}

/** Fills in `report` as it goes, so that a fault comes with all that is known. */
async function compare({ seed, program: givenProgram, config: givenConfig }, report) {
  const random = new Random(seed);
  const program = givenProgram ?? randomProgram(random);
  report.original = program.code;
  const tunedGrid = randomGrid(random, program, true);
  const tuned = randomInputs(random, program, tunedGrid);
  const keepsGrid = random.next() < 0.25;
  const rewriter = new Rewriter(program.code, 'main', {
    grids: [tunedGrid],
    keepsGrid,
    contentsOf: (name) => new Uint8Array(tuned[name].buffer),
    bytesOf: (name) => tuned[name].byteLength,
  });
  const { config, rewritten } = rewriteSomehow(random, rewriter, givenConfig);
  if (!rewritten) return;
  Object.assign(report, { config, rewritten: rewritten.code, paths: pathsIn(rewritten, keepsGrid) });

  // Each value of an override costs a compilation, so a kernel that has one keeps to one grid.
  const hasOverride = rewritten.grid?.overrides.some(Boolean);
  const otherGrid = randomGrid(random, program, false);
  const grids = hasOverride ? Array(2).fill(random.pick([tunedGrid, otherGrid])) : [tunedGrid, otherGrid];
  const dispatchOf = (grid) => (rewritten.grid ? dispatchFor(rewritten.grid, grid) : { workgroups: grid });
  const constants = program.code.includes('override STEPS') ? { STEPS: random.below(8) } : {};
  const stated = grids[0] === tunedGrid ? {} : dispatchOf(grids[0]).overrides;
  if (hasOverride && grids[0] !== tunedGrid) report.paths.push('grid given by overrides');
  const before = await compile(program.code, constants).catch(({ message }) => {
    throw new Error(`The original does not compile: ${message}`);
  });
  const after = await compile(rewritten.code, { ...constants, ...stated });
  const used = bindingsOf(program.code);
  const trials = [
    [grids[0], grids[0] === tunedGrid ? tuned : randomInputs(random, program, grids[0], tuned)],
    [grids[0], randomInputs(random, program, grids[0], tuned)],
    [grids[1], randomInputs(random, program, grids[1])],
  ];
  let hasWritten = false;
  for (const [grid, inputs] of trials) {
    const [expected, found] = await Promise.all([
      run(before, used, inputs, grid),
      run(after, used, inputs, dispatchOf(grid).workgroups),
    ]);
    for (const [name, bytes] of expected) {
      hasWritten ||= !bytes.equals(Buffer.from(inputs[name].buffer));
      if (!bytes.equals(found.get(name))) throw new Error(`"${name}" differs on the grid ${grid}.`);
    }
  }
  if (hasWritten) report.paths.push('wrote output');
}

for (const each of JSON.parse(readFileSync(0, 'utf8'))) {
  const report = { seed: each.seed, paths: [] };
  const line = await compare(each, report).then(
    () => ({ seed: report.seed, paths: report.paths }),
    (error) => ({ ...report, fault: error.stack }),
  );
  await new Promise((resolve) => process.stdout.write(`${JSON.stringify(line)}\n`, resolve));
}
process.exit(0);
