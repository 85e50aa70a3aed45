// A chaos run. The seed fixes the jobs and the order of the blows; where each lands depends on timing too.
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '../../dist/util/collections.js';
import { Random } from '../../dist/util/random.js';
import { faultsOf, readJob } from './check.mjs';
import { Cluster } from './cluster.mjs';
import { inputOf, longPlan, smallPlan, specOf } from './jobs.mjs';
import { childrenOf, signal } from './member.mjs';
import { until, within } from './until.mjs';

const APIS = 2;
const MACHINES = 3;
/** A worker is the process under `wgtune worker`, and a machine is that command's whole family. */
const VICTIMS = ['runner', 'worker', 'machine', 'api'];
const DEFAULT_LEASE_SECONDS = 15;
const FREEZE_LEASES = 7 / 3;
/** More than a worker has under way at once, so whatever the frozen one still holds has been stored by another. */
const TRIALS_BEFORE_THAW = 12;
/** A machine that is back at once resumes its own job. Some stay away until their leases have run out. */
const ABSENCE = { everyNth: 4, leases: 5 / 3 };
const MOST_QUEUED = 4;
const PATIENCE_SECONDS = 120;

/** `restarts` of PostgreSQL happen in fleet mode only. Resolves to the counts, each job's record, and the `faults`. */
export function runChaos({ mode, logFile, leaseSeconds = DEFAULT_LEASE_SECONDS, ...options }) {
  return Cluster.with({ mode, logFile, leaseSeconds }, async (cluster) => {
    for (const _ of range(APIS)) await cluster.addApi();
    for (const _ of range(MACHINES)) await cluster.addMachine();
    return new ChaosRun(cluster, { ...options, leaseSeconds }).run();
  });
}

class ChaosRun {
  #accepted = [];
  #posts = [];
  #errors = [];
  /** A second death makes a trial `device-lost`, and five a job `kills-workers`: those endings are by design. */
  #struck = new Map();
  #frozen;
  #kills = Object.fromEntries(VICTIMS.map((victim) => [victim, { sent: 0, midJob: 0 }]));
  #restarts = [];

  constructor(cluster, { seed, jobs, kills, restarts, leaseSeconds }) {
    const random = new Random(seed);
    const victims = random.shuffled(range(kills).map((index) => VICTIMS[index % VICTIMS.length]));
    this.cluster = cluster;
    this.leaseSeconds = leaseSeconds;
    this.client = cluster.client;
    // The frozen worker's job is the last.
    this.plans = range(jobs - 1).map((index) => smallPlan(index, random));
    this.blows = victims.map((victim) => ({ victim, chance: random.next() }));
    for (const index of range(cluster.postgres ? restarts : 0)) {
      const blow = { stop: index % 2 === 0 ? 'immediate' : 'fast', chance: random.next() };
      this.blows.splice(Math.ceil(((index + 1) * kills) / (restarts + 1)) + index, 0, blow);
    }
  }

  async run() {
    await this.#freeze();
    const thawed = this.#noting(this.#thaw());
    for (const [index, blow] of this.blows.entries()) await this.#strike(blow, (index + 1) / this.blows.length);
    this.#postUpTo(this.plans.length);
    await Promise.all(this.#posts);
    const freeze = await thawed;
    await this.#untilNoProgress();
    await this.#noting(this.cluster.untilAllOnline());
    const records = await this.#readRecords();
    const { wrongAnswers, unavailable, repeatedPosts } = this.client;
    return {
      faults: [...new Set([...this.#errors, ...wrongAnswers]), ...records.flatMap(faultsOf)],
      records,
      kills: this.#kills,
      restarts: this.#restarts,
      freeze,
      unavailable,
      repeatedPosts,
      complaints: this.cluster.complaints,
    };
  }

  #noting(promise) {
    return promise.catch((error) => void this.#errors.push(error.message));
  }

  async #post(plan, firstUrl) {
    const blob = plan.hasBlob ? await this.client.upload(inputOf(plan), firstUrl) : undefined;
    const { id } = await this.client.post(specOf(plan, blob), firstUrl);
    const entry = { id, plan, seen: [], hasEnded: false };
    this.#accepted.push(entry);
    this.#noting(this.client.follow(id, entry.seen)).then(() => {
      entry.hasEnded = true;
    });
    return entry;
  }

  #postUpTo(count, firstUrl) {
    for (const plan of this.plans.slice(this.#posts.length, count)) {
      this.#posts.push(this.#noting(this.#post(plan, firstUrl)));
    }
  }

  /** A job that is storing trials just now, and has some left. The status alone says `running` of a dead worker's too. */
  #busyJob(isFit, seconds) {
    let before = new Map();
    return within(seconds, async () => {
      const running = await this.client.list('/v1/jobs?status=running');
      const busy = running.find(({ id, progress: { done, planned }, device }) => {
        return done > before.get(id) && done < planned - 2 && this.cluster.machineOf(device?.id) && isFit(id);
      });
      before = new Map(running.map(({ id, progress }) => [id, progress.done]));
      return busy;
    });
  }

  /** `share` of the jobs have been posted by the end of it. */
  async #strike({ victim, stop, chance }, share) {
    const queued = async () => (await this.client.list('/v1/jobs?status=queued')).length;
    await within(PATIENCE_SECONDS, async () => (await queued()) <= MOST_QUEUED);
    const api = this.cluster.apis[this.#kills.api.sent % APIS];
    await until(`${api.name} is back`, () => api.url);
    const isFit = (id) => {
      const earlier = this.#struck.get(id) ?? [];
      if (victim === 'api' || stop) return true;
      return id !== this.#frozen.entry.id && !(victim === 'runner' && earlier.includes(victim)) && earlier.length < 3;
    };
    let job;
    for (let tries = 0; !job && tries < 20; tries++) {
      if ((await queued()) === 0) this.#postUpTo(this.#posts.length + 1);
      job = await this.#busyJob(isFit, 3);
    }
    // Posts are under way as the blow falls, so some are cut off between their commit and their answer.
    this.#postUpTo(Math.floor(share * this.plans.length), api.url);
    await sleep(chance * 40);
    this.cluster.log('chaos', `${victim ?? stop} during ${job?.id} on ${job?.device.id}`);
    if (stop) return this.#restartPostgres(stop, 500 + chance * 3000, job);
    const wasSent = this.#kill(victim, job, api);
    this.#kills[victim].sent += Number(wasSent);
    if (wasSent && job) this.#kills[victim].midJob += Number(await this.#isUnfinished(job));
  }

  #kill(victim, job, api) {
    if (victim === 'api') {
      api.url = undefined;
      return api.signalFamily('SIGKILL');
    }
    const { machines } = this.cluster;
    const machine = this.cluster.machineOf(job?.device.id) ?? machines.find((each) => each !== this.#frozen.machine);
    if (job) this.#struck.set(job.id, [...(this.#struck.get(job.id) ?? []), victim]);
    if (victim === 'machine') {
      if ((this.#kills.machine.sent + 1) % ABSENCE.everyNth === 0)
        machine.downMs = ABSENCE.leases * this.leaseSeconds * 1000;
      return machine.signalFamily('SIGKILL');
    }
    const workers = childrenOf(machine.pid);
    const [pid] = victim === 'worker' ? workers : workers.flatMap(childrenOf);
    return pid !== undefined && signal(pid, 'SIGKILL');
  }

  async #isUnfinished({ id }) {
    const now = Date.now();
    const { finishedAt } = await this.client.json(`/v1/jobs/${id}`);
    return !finishedAt || Date.parse(finishedAt) > now;
  }

  async #restartPostgres(mode, downMs, job) {
    await this.cluster.postgres.stop(mode);
    await sleep(downMs);
    await this.cluster.postgres.start();
    this.#restarts.push({ mode, midJob: job !== undefined });
  }

  /** The job is long enough to be running elsewhere at the thaw, when only its claim can refuse the old worker. */
  async #freeze() {
    const entry = await this.#post(longPlan('frozen', 2 * this.leaseSeconds));
    const job = await this.#busyJob((id) => id === entry.id, PATIENCE_SECONDS);
    if (!job) throw new Error('The job to freeze did not start.');
    const machine = this.cluster.machineOf(job.device.id);
    await this.cluster.freeze(machine);
    this.cluster.log('chaos', `froze ${machine.name} during ${job.id}`);
    this.#frozen = { entry, machine, sinceMs: Date.now(), done: job.progress.done };
  }

  async #thaw() {
    const { entry, machine, sinceMs, done } = this.#frozen;
    try {
      await sleep(FREEZE_LEASES * this.leaseSeconds * 1000);
      await until("another worker has the frozen one's job", async () => {
        const { device, progress } = await this.client.json(`/v1/jobs/${entry.id}`);
        return device.id !== machine.deviceId && progress.done > done + TRIALS_BEFORE_THAW;
      });
      entry.atThaw = await readJob(this.client, entry.id, entry.plan);
      return { seconds: (Date.now() - sinceMs) / 1000, jobAtThaw: entry.atThaw.job.status };
    } finally {
      machine.signalFamily('SIGCONT');
      this.cluster.log('chaos', `thawed ${machine.name}`);
    }
  }

  async #untilNoProgress() {
    const eventCount = () => this.#accepted.reduce((count, { seen }) => count + seen.length, 0);
    const allEnded = () => this.#accepted.every(({ hasEnded }) => hasEnded);
    while (!allEnded()) {
      const before = eventCount();
      if (!(await within(PATIENCE_SECONDS, () => allEnded() || eventCount() > before))) return;
    }
  }

  async #readRecords() {
    const stored = await this.client.list('/v1/jobs');
    const records = [];
    for (const entry of this.#accepted) {
      const copies = stored.filter(({ name }) => name === entry.plan.name).length;
      const read = await this.#noting(readJob(this.client, entry.id, entry.plan));
      if (read) records.push({ ...entry, ...read, copies });
    }
    return records;
  }
}
