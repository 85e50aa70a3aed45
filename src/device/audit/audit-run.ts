import type { InstrumentedProgram } from '../../plan/program.js';
import type { OutputBlobs, ProbeRequest, ProbeResult } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { range } from '../../util/collections.js';
import { ALL_SITES, HEADER, MODES, type Mode, reportWords, siteOffset } from '../../wgsl/audit/layout.js';
import { type AuditFindings, type AuditRequest, type Runnable, runnableOf } from '../device.js';
import { despiteCrashes } from '../trials/despite-crashes.js';
import type { ProgramLoader } from '../trials/program-loader.js';
import { TrialTimeout } from '../trials/trial-timeout.js';

/** Checked runs go on for `ms`, within these counts. */
const REPEATS = { least: 2, most: 16, ms: 25 };
/** Instrumented code compiles and runs many times slower. Past this its part of the audit is given up. */
const INSTRUMENTED_SECONDS = 20;
/** The culprit is sought among so many sites or buffers, one run each. */
const MAX_SUSPECTS = 8;

type Probe = (request?: ProbeRequest) => Promise<ProbeResult>;
type Hazards = Pick<AuditFindings, 'outOfBounds' | 'race' | 'wasSampled' | 'gaveUp'>;

/** Runs one config's audit. The config as it is, and its instrumented form, compile side by side. */
export async function runAudit(
  loader: ProgramLoader,
  expected: OutputBlobs | undefined,
  request: AuditRequest,
): Promise<AuditFindings> {
  const withProbe = <T>(config: Runnable, seconds: number, work: (probe: Probe) => Promise<T>): Promise<T> =>
    despiteCrashes(async () => {
      const program = await loader.compile(config, new TrialTimeout(seconds));
      const probe: Probe = (conditions = {}) => {
        program.timeout.renew();
        return program.probe(conditions);
      };
      const turn = loader.takeTurn(program.caseRunner, { purpose: 'untimed', expected }, () => work(probe));
      return turn.finally(() => program.release());
    });
  const { config, instrumented } = request;
  const { timeoutSeconds } = loader.rules.timing;
  const asItIs = withProbe(config, timeoutSeconds, (probe) => probeAsItIs(probe, request));
  const hazards =
    instrumented &&
    withProbe(runnableOf(instrumented), INSTRUMENTED_SECONDS, (probe) => probeInstrumented(probe, instrumented)).catch(
      giveUp,
    );
  await Promise.allSettled([asItIs, hazards]);
  return { ...(await asItIs), ...(await hazards) };
}

function giveUp(error: unknown): Hazards {
  if (!(error instanceof TrialFault)) throw error;
  return { gaveUp: `its instrumented form ended in ${error.status}: ${error.message}` };
}

async function probeAsItIs(probe: Probe, { inputs, unfilled }: AuditRequest): Promise<AuditFindings> {
  const startMs = performance.now();
  const first = await probe({ watch: inputs });
  let { mismatch } = first;
  for (let runs = 1; !mismatch && runs < REPEATS.most; runs++) {
    if (runs >= REPEATS.least && performance.now() - startMs > REPEATS.ms) break;
    ({ mismatch } = await probe());
  }
  if (mismatch) return { mismatch, overwritten: first.changed, needZeros: [] };
  const needsZeros = async (leftovers: string[]): Promise<boolean> => !!(await probe({ leftovers })).mismatch;
  return { overwritten: first.changed, needZeros: await culpritsAmong(unfilled, needsZeros) };
}

/** None where all together do no harm, and all where no single one does. */
async function culpritsAmong<T>(suspects: T[], doHarm: (some: T[]) => Promise<boolean>): Promise<T[]> {
  if (suspects.length === 0 || !(await doHarm(suspects))) return [];
  const culprits: T[] = [];
  for (const suspect of suspects.length > 1 ? suspects.slice(0, MAX_SUSPECTS) : []) {
    if (await doHarm([suspect])) culprits.push(suspect);
  }
  return culprits.length > 0 ? culprits : suspects;
}

async function probeInstrumented(probe: Probe, instrumented: InstrumentedProgram): Promise<Hazards> {
  const { controls, state, sites, watchesRaces } = instrumented;
  const run = (mode: Mode, site = ALL_SITES): Promise<ProbeResult> =>
    probe({
      write: Object.fromEntries(controls.map((name) => [name, [MODES[mode], site]])),
      keep: mode === 'record' ? undefined : state,
      read: { buffer: state, words: reportWords(sites.length) },
    });
  const { words, mismatch: differs } = await run('record');
  const wasSampled = words[HEADER.wasSampled] === 1;
  const pastTheEnd = range(sites.length).flatMap((site) => {
    const [lowest = 0, length = 0] = words.slice(siteOffset(site), siteOffset(site + 1));
    return length > 0 ? { site, index: ~lowest >>> 0, length: length - 1 } : [];
  });
  const written = pastTheEnd.find(({ site }) => sites[site] === 'write');
  if (written) return { outOfBounds: written };

  for (const mode of watchesRaces ? (['early', 'late'] as const) : []) {
    const { mismatch, words: report } = await run(mode);
    const race = report[HEADER.race] ?? 0;
    if (race === 0) break;
    if (mismatch && race > 1) return { race: { site: ~race >>> 0, mismatch } };
  }
  if (differs) return { gaveUp: `its instrumented form gives other results: ${differs.message}` };

  const changeResult = async (reads: typeof pastTheEnd): Promise<boolean> => {
    const site = reads.length === 1 ? reads[0]?.site : ALL_SITES;
    return !!((await run('high', site)).mismatch ?? (await run('low', site)).mismatch);
  };
  const [outOfBounds] = await culpritsAmong(pastTheEnd, changeResult);
  return { outOfBounds, wasSampled };
}
