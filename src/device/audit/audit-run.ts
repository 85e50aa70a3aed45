import type { InstrumentedProgram } from '../../plan/program.js';
import type { OutputBlobs, ProbeRequest, ProbeResult } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { range } from '../../util/collections.js';
import { HEADER, type Mode, reportWords, runControl, siteOffset } from '../../wgsl/audit/layout.js';
import { type AuditFindings, type AuditRequest, type Runnable, runnableOf } from '../device.js';
import { despiteCrashes } from '../trials/despite-crashes.js';
import type { ProgramLoader } from '../trials/program-loader.js';
import { TrialTimeout } from '../trials/trial-timeout.js';

/** Checked runs go on for `ms`, within these counts. */
const REPEATS = { least: 2, most: 16, ms: 15 };
/** Instrumented code compiles and runs many times slower. It gets this long, even where a trial gets less. */
const LEAST_INSTRUMENTED_SECONDS = 20;
/** The culprit is sought among so many buffers, one run each. */
const MAX_SUSPECTS = 8;

type Probe = (request?: ProbeRequest) => Promise<ProbeResult>;
type SiteRange = [first: number, end: number];
type Overrun = NonNullable<AuditFindings['outOfBounds']>;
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
    withProbe(runnableOf(instrumented), Math.max(LEAST_INSTRUMENTED_SECONDS, timeoutSeconds), (probe) =>
      probeInstrumented(probe, instrumented),
    ).catch(giveUp);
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
  return { overwritten: first.changed, needZeros: await needingZeros(probe, unfilled) };
}

/** The mildest leftovers come first, so that a kernel which takes one for a count never meets a huge one. */
async function needingZeros(probe: Probe, unfilled: string[]): Promise<string[]> {
  for (const kind of ['small', 'huge', 'negative'] as const) {
    const doHarm = async (buffers: string[]): Promise<boolean> =>
      !!(await probe({ leftovers: { buffers, kind } })).mismatch;
    const culprits = await culpritsAmong(unfilled, doHarm);
    if (culprits.length > 0) return culprits;
  }
  return [];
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

export async function probeInstrumented(probe: Probe, instrumented: InstrumentedProgram): Promise<Hazards> {
  const { controls, state, sites } = instrumented;
  const run = (mode: Mode, among: SiteRange = [0, sites.length]): Promise<ProbeResult> =>
    probe({
      write: Object.fromEntries(controls.map((name) => [name, runControl(mode, among)])),
      keep: mode === 'early' || mode === 'late' ? state : undefined,
      read: { buffer: state, words: reportWords(sites.length) },
    });
  const pastTheEnd = ({ words }: ProbeResult): Overrun[] =>
    range(sites.length).flatMap((site) => {
      const [lowest = 0, length = 0] = words.slice(siteOffset(site), siteOffset(site + 1));
      return length > 0 ? { site, index: ~lowest >>> 0, length: length - 1 } : [];
    });
  const recorded = await run('record');
  const overruns = pastTheEnd(recorded);
  const written = overruns.find(({ site }) => sites[site] === 'write');
  if (written) return { outOfBounds: written };

  for (const mode of recorded.words[HEADER.isContested] ? (['early', 'late'] as const) : []) {
    const { mismatch, words } = await run(mode);
    const race = words[HEADER.race] ?? 0;
    if (race === 0) break;
    if (mismatch && race > 1) return { race: { site: ~race >>> 0, mismatch } };
  }
  if (recorded.mismatch) return { gaveUp: `its instrumented form gives other results: ${recorded.mismatch.message}` };

  const harmfulRead = async (among: SiteRange): Promise<Overrun | undefined> => {
    for (const mode of ['high', 'low', 'clamped', 'zero'] as const) {
      const changed = await run(mode, among);
      // A made-up value may overflow where no real one would, and infinity times a mask of zero is NaN.
      const mayBeOverflow = (mode === 'high' || mode === 'low') && changed.mismatch?.got === 'NaN';
      if (changed.mismatch && !mayBeOverflow) return pastTheEnd(changed)[0];
    }
    return undefined;
  };
  const outOfBounds = overruns.length > 0 ? await narrowed([0, sites.length], harmfulRead) : undefined;
  return { outOfBounds, wasSampled: recorded.words[HEADER.wasSampled] === 1 };
}

/** Halves the sites for as long as one half does harm by itself. */
async function narrowed(
  [first, end]: SiteRange,
  harmIn: (among: SiteRange) => Promise<Overrun | undefined>,
): Promise<Overrun | undefined> {
  const found = await harmIn([first, end]);
  if (!found || end - first === 1) return found;
  const middle = (first + end) >> 1;
  return (await narrowed([first, middle], harmIn)) ?? (await narrowed([middle, end], harmIn)) ?? found;
}
