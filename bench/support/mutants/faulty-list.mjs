// The oracle's verdicts, kept so that a run on a GPU spends no time on them.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';

const FILE = new URL('./faulty.json', import.meta.url);
const UPDATE = 'Run "node bench/audit.mjs --update".';

/** Of all that the verdicts depend on. */
function digestOf(mutants) {
  const hash = createHash('sha256');
  for (const { id, code, subject } of mutants)
    hash.update(JSON.stringify([id, code, subject.job.problem, subject.job.buffers]));
  return hash.digest('hex');
}

export function writeFaults(mutants, faultOf) {
  const faults = Object.fromEntries(mutants.map((mutant) => [mutant.id, faultOf(mutant)]));
  writeFileSync(FILE, `${JSON.stringify({ digest: digestOf(mutants), faults }, null, 2)}\n`);
}

/** Why each faulty mutant is faulty, by its id. */
export function readFaults(mutants) {
  const { digest, faults } = JSON.parse(readFileSync(FILE, 'utf8'));
  if (digest !== digestOf(mutants)) throw new Error(`The mutants have changed since they were listed. ${UPDATE}`);
  return faults;
}

export function checkFault(faults, { id }, fault) {
  if (faults[id] !== fault) throw new Error(`The oracle and the list disagree about ${id}. ${UPDATE}`);
}
