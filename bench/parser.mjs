// Gives the WGSL parser and its analysis mutated sources, and times them against length on hostile shapes.
// Usage: node bench/parser.mjs [count] [seed] [part of a shape's name]
import { parseLeniently } from '../dist/wgsl/syntax/parse.js';
import { fuzzReader, READERS } from '../test/fuzz/readers.mjs';
import { analyseAll, HOSTILE_SHAPES } from '../test/fuzz/wgsl.mjs';
import { loadAverage } from './support/format.mjs';

const COUNT = Number(process.argv[2] ?? 100_000);
const SEED = Number(process.argv[3] ?? 1);
const LENGTHS = [2 ** 16, 2 ** 18, 2 ** 20];
const SAMPLE_UNITS = 4000;

/** The least of two runs, in microseconds of CPU for each character. */
function costOf(text) {
  const runs = [0, 1].map(() => {
    const start = process.cpuUsage();
    analyseAll(parseLeniently(text));
    const { user, system } = process.cpuUsage(start);
    return (user + system) / text.length;
  });
  return Math.min(...runs);
}

console.log(`Microseconds of CPU for each character, at about ${LENGTHS.join(', ')} characters (${loadAverage()})`);
for (const [name, make] of Object.entries(HOSTILE_SHAPES).filter(([name]) => name.includes(process.argv[4] ?? ''))) {
  const unitLength = make(SAMPLE_UNITS).length / SAMPLE_UNITS;
  const costs = LENGTHS.map((length) => costOf(make(Math.round(length / unitLength))));
  console.log(`${name}: ${costs.map((cost) => cost.toFixed(2)).join(', ')}`);
}

const { accepted, refused, faults, slowest } = fuzzReader(READERS['WGSL tree'], COUNT, SEED);
console.log(`${COUNT} mutated sources: ${accepted} parsed, ${refused} refused, ${faults.length} faults`);
console.log(`The slowest took ${slowest.ms.toFixed(0)} ms, and has ${slowest.input?.length} characters`);
for (const { index, cause } of faults) console.log(`  source ${index}: ${cause}`);
if (faults.length > 0) process.exitCode = 1;
