// Repeats every published figure that this machine allows, and says which it leaves out.
// Usage: npm run bench -- [name...] [--list] [--spaces <folder>]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packagePath } from '../dist/util/package.js';
import { publishedRuns } from './support/catalogue.mjs';
import { machineWith } from './support/machine.mjs';
import { runAll } from './support/run-all.mjs';

const { values: flags, positionals: chosen } = parseArgs({
  options: { list: { type: 'boolean' }, spaces: { type: 'string' } },
  allowPositionals: true,
});
// npm runs a script in the package's folder, and not where its user is.
const spaces = flags.spaces && resolve(process.env.INIT_CWD ?? '', flags.spaces);
const runs = publishedRuns(spaces);

const names = [...new Set(runs.map(({ name }) => name))];
const unknown = chosen.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose among: ${names.join(', ')}.`);
  process.exit(2);
}

const wanted = runs.filter(({ name }) => chosen.length === 0 || chosen.includes(name));
const lackAmong = machineWith({ spaces });
const isWell = await runAll(wanted, {
  folder: packagePath('bench'),
  lackAmong,
  onlyList: flags.list,
  say: console.log,
});
if (!isWell) process.exitCode = 1;
