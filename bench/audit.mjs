// Seeds faults in kernels, tunes each mutant as a job's only candidate, and counts those that win unwarned.
// Usage: node bench/audit.mjs [--gpu-safe] [--shard i/n] [--limit N] [--max-seconds S] [--update] [part of an id...]
//   --gpu-safe  runs only the listed faulty mutants that cannot hang, and not the oracle. A GPU is refused without it.
//   --update    has the oracle write that list, and tunes nothing.
import { parseArgs } from 'node:util';
import { onceEach } from '../dist/util/collections.js';
import { loadAverage } from './support/format.mjs';
import { checkFault, readFaults, writeFaults } from './support/mutants/faulty-list.mjs';
import { mutantsOf, OPERATORS } from './support/mutants/operators.mjs';
import { oracleFor } from './support/mutants/oracle.mjs';
import { jobWith, loadSubjects } from './support/mutants/subjects.mjs';
import { withService } from './support/service.mjs';

const HAZARDS = ['out-of-bounds', 'unstable', 'needs-zeroed', 'overwrites-input'];
const COLUMNS = {
  Mutants: () => true,
  'Do not compile': ({ outcome }) => outcome === 'invalid',
  Equivalent: ({ outcome, fault }) => outcome !== 'invalid' && !fault,
  'Truly faulty': ({ outcome, fault }) => outcome !== 'invalid' && fault,
  'Caught by the plain check': ({ outcome, fault }) => fault && outcome === 'plain',
  'Caught only by the audit': ({ outcome, fault }) => fault && outcome === 'audit',
  'Won unwarned': ({ outcome, fault }) => fault && outcome === 'won',
};

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'gpu-safe': { type: 'boolean' },
    update: { type: 'boolean' },
    shard: { type: 'string', default: '1/1' },
    limit: { type: 'string', default: 'Infinity' },
    'max-seconds': { type: 'string', default: 'Infinity' },
  },
});
const [shard, shards] = options.shard.split('/').map(Number);
const [limit, maxSeconds] = [options.limit, options['max-seconds']].map(Number);
if (!(shard >= 1 && shard <= shards)) throw new Error('Write --shard as i/n, with i from 1 to n.');
if (!(limit > 0 && maxSeconds > 0)) throw new Error('--limit and --max-seconds take a number above 0.');

const oracleOf = onceEach(oracleFor);
const faultOf = ({ subject, code }) => oracleOf(subject).faultOf(code);
const mutants = (await loadSubjects()).flatMap(mutantsOf);
if (options.update) writeFaults(mutants, faultOf);
else await withService({}, (service) => measure(service, readFaults(mutants)));

async function measure(service, faults) {
  const { items: devices } = await service.call('/v1/devices');
  if (!options['gpu-safe'] && devices.some(({ software }) => !software))
    throw new Error('Some mutants could hang this GPU. Give --gpu-safe.');
  const chosen = inTurns(mutants.filter(({ id, couldHang }) => !options['gpu-safe'] || (faults[id] && !couldHang)))
    .filter(({ id }) => positionals.length === 0 || positionals.some((part) => id.includes(part)))
    .filter((_, index) => index % shards === shard - 1)
    .slice(0, limit);
  let device;
  for (const subject of new Set(chosen.map(({ subject }) => subject))) device = await checkOriginal(service, subject);

  const results = [];
  for (const mutant of chosen) {
    if (process.uptime() > maxSeconds) break;
    const fault = faults[mutant.id];
    if (!options['gpu-safe']) checkFault(faults, mutant, faultOf(mutant));
    const plain = await tune(service, jobWith(mutant.subject, mutant.code, false), fault === 'does not end');
    const verdict = plain.outcome === 'won' ? await tune(service, jobWith(mutant.subject, mutant.code, true)) : plain;
    results.push({ ...mutant, fault, ...verdict });
    console.error(describe(results.at(-1)));
  }
  report(results);
  const seconds = process.uptime().toFixed(0);
  console.log(`\n${results.length} of ${chosen.length} mutants in ${seconds} s, on ${device}; ${loadAverage()}.`);
}

/** The operators take turns, so that a run that is cut short has them all. */
function inTurns(some) {
  const turnOf = (mutant) => some.filter(({ operator }) => operator === mutant.operator).indexOf(mutant);
  return some.toSorted((a, b) => turnOf(a) - turnOf(b));
}

/** It must win unwarned. Where the oracle runs, the device must also give the interpreter's outputs. */
async function checkOriginal(service, subject) {
  const job = jobWith(subject, subject.program.code, true);
  const outputs = options['gpu-safe'] ? [] : oracleOf(subject).outputs;
  const expecting = outputs.map(([name, scalars]) => {
    const values = job.buffers[name].texture ? scalars.map((byte) => byte / 255) : scalars;
    return [name, { ...job.buffers[name], expect: { values } }];
  });
  const buffers = { ...job.buffers, ...Object.fromEntries(expecting) };
  const { outcome, detail, device } = await tune(service, { ...job, buffers });
  if (outcome !== 'won' || detail) throw new Error(`The original of ${subject.name} does not win cleanly: ${detail}`);
  return device;
}

async function tune(service, spec, mayNotEnd) {
  const job = await service.finish(mayNotEnd ? { ...spec, timing: { ...spec.timing, timeoutSeconds: 10 } } : spec);
  if (job.status === 'succeeded') {
    const hazards = job.warnings.map(({ code }) => code).filter((code) => HAZARDS.includes(code));
    if (hazards.length > 0) return { outcome: 'audit', detail: hazards.join(', ') };
    const gap = job.warnings.find(({ code }) => code === 'audit-incomplete');
    return { outcome: 'won', detail: gap?.message, device: job.device.name };
  }
  const [trial] = (await service.call(`/v1/jobs/${job.id}/trials`)).items;
  if (trial?.status === 'compile-error') return { outcome: 'invalid', detail: trial.error.message.split('\n')[0] };
  if (trial?.status === 'timeout' && mayNotEnd) return { outcome: 'plain', detail: 'timeout' };
  if (trial?.status !== 'wrong-result') throw new Error(`${spec.name}: ${(trial ?? job).error?.message}`);
  return { outcome: trial.error.cause === 'mismatch' ? 'plain' : 'audit', detail: trial.error.cause };
}

function describe({ id, fault = 'is equivalent', outcome, detail, line }) {
  return `${id} ${fault}: ${outcome}${detail ? ` (${detail})` : ''}    ${line}`;
}

function report(results) {
  const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
  const counts = (some) => Object.values(COLUMNS).map((holds) => some.filter(holds).length);
  printRow(['Operator', ...Object.keys(COLUMNS)]);
  printRow(['---', ...Object.keys(COLUMNS).map(() => '---:')]);
  for (const name of Object.keys(OPERATORS))
    printRow([name, ...counts(results.filter(({ operator }) => operator === name))]);
  printRow(['All', ...counts(results)]);

  const missed = results.filter(COLUMNS['Won unwarned']);
  const accused = results.filter((result) => COLUMNS.Equivalent(result) && result.outcome !== 'won');
  console.log(`\nTruly faulty, but won unwarned: ${missed.length}`, ...missed.map((each) => `\n${describe(each)}`));
  console.log(
    `Equivalent, but failed or warned of: ${accused.length}`,
    ...accused.map((each) => `\n${describe(each)}`),
  );
  if (missed.length > 0) process.exitCode = 1;
}
