// Scores the search strategies on measured spaces beside Kernel Tuner's, and draws docs/search-scores.svg.
// Usage: node bench/search.mjs <spaces folder> [repeats]
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecording } from '../dist/cli/replay.js';
import { replay } from '../dist/search/replay/replay.js';
import { Search } from '../dist/search/search.js';
import { resolveSearch } from '../dist/spec/job/search-spec.js';
import { sum } from '../dist/util/collections.js';
import { scorePlot } from './support/score-plot.mjs';

const WARM_TRIALS = 200;
const WARM_BUDGETS = [25, 50, 100];
const RESULTS_IN_HAND = 400;
/** Enough to take in several refits of the model. */
const TIMED_PROPOSALS = 200;

const [folder, repeatsText = '20'] = process.argv.slice(2);
const repeats = Number(repeatsText);
if (!folder || !Number.isInteger(repeats) || repeats < 1) {
  console.error('Usage: node bench/search.mjs <spaces folder> [repeats]');
  process.exit(2);
}
const files = readdirSync(folder).filter((name) => name.endsWith('.json.gz'));
const recordings = await Promise.all(files.map((name) => readRecording(join(folder, name))));
const baselines = JSON.parse(readFileSync(join(folder, 'peer-baselines.json'), 'utf8'));
const { budgets } = baselines;

const meanOf = (rows) => rows[0].map((_, column) => sum(rows.map((row) => row[column])) / rows.length);
const scoresOf = (strategy, options) => replay(recordings, { strategy, budgets, repeats, seed: 0, ...options });

function printTable(heading, rows) {
  const print = (cells) => console.log(`| ${cells.join(' | ')} |`);
  print([heading, ...budgets]);
  print(['---', ...budgets.map(() => '---:')]);
  for (const [name, scores] of rows) print([name, ...budgets.map((_, column) => scores[column]?.toFixed(3) ?? '')]);
  console.log();
}

/** The mean time of a proposal and its result once the results are in hand, and the longest call of the search. */
function proposalTimes({ engines }) {
  const search = new Search(engines, resolveSearch({ maxTrials: RESULTS_IN_HAND + TIMED_PROPOSALS }));
  const running = [];
  let [results, proposals, totalMs, longestMs] = [0, 0, 0, 0];
  for (let next; next !== 'done'; ) {
    const startMs = performance.now();
    next = search.propose();
    if (typeof next !== 'string') running.push(next);
    if (next === 'wait' && running.length === 0) break;
    if (next === 'wait') {
      const oldest = running.shift();
      search.observe(oldest, { timeMs: engines[oldest.engine].timeOf(oldest.point) });
      results++;
    }
    const tookMs = performance.now() - startMs;
    longestMs = Math.max(longestMs, tookMs);
    if (results < RESULTS_IN_HAND) continue;
    totalMs += tookMs;
    if (typeof next !== 'string') proposals++;
  }
  return { meanMs: totalMs / proposals, longestMs };
}

const times = recordings.map(proposalTimes);
const means = times.map(({ meanMs }) => meanMs);
console.log(
  `A proposal with ${RESULTS_IN_HAND} results in hand: ${(sum(means) / means.length).toFixed(1)} ms`,
  `(${Math.max(...means).toFixed(1)} ms in the slowest space).`,
  `Longest call: ${Math.max(...times.map(({ longestMs }) => longestMs)).toFixed(0)} ms.\n`,
);

const cold = scoresOf('auto');
printTable(
  '`auto`, cold',
  recordings.map(({ name }, index) => [`\`${name}\``, cold[index]]),
);

const warm = meanOf(scoresOf('auto', { budgets: WARM_BUDGETS, warmTrials: WARM_TRIALS }));
const [genetic, annealing, random] = ['genetic', 'annealing', 'random'].map((name) => meanOf(scoresOf(name)));
const peers = Object.keys(baselines.repeats).map((strategy) => [
  `Kernel Tuner \`${strategy}\``,
  meanOf(recordings.map(({ name }) => baselines.spaces[name][strategy])),
]);
const bestPeer = budgets.map((_, column) => Math.max(...peers.map(([, scores]) => scores[column])));
printTable('Strategy', [
  ['`auto`, warm', warm],
  ['`auto`, cold', meanOf(cold)],
  ['`genetic`', genetic],
  ['`annealing`', annealing],
  ['`random`', random],
  ["Kernel Tuner's best at each budget", bestPeer],
  ...peers,
]);

const plot = scorePlot(budgets, [
  { label: 'auto, warm', scores: warm, colour: '#0072b2', width: 3, dash: '7 4' },
  { label: 'auto, cold', scores: meanOf(cold), colour: '#0072b2', width: 3 },
  { label: 'genetic', scores: genetic, colour: '#009e73', width: 2 },
  { label: 'annealing', scores: annealing, colour: '#e69f00', width: 2 },
  { label: 'random', scores: random, colour: '#cc79a7', width: 2 },
  { label: 'Kernel Tuner, best of all', scores: bestPeer, colour: '#222222', width: 2 },
  ...peers.map(([, scores], index) => ({ label: index ? '' : 'Kernel Tuner, each', scores, colour: '#bbbbbb' })),
]);
writeFileSync(new URL('../docs/search-scores.svg', import.meta.url), plot);
