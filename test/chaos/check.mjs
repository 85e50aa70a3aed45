// Compares what the API says of a job after a run with what was planned, and with what it said during the run.
import { isDeepStrictEqual } from 'node:util';
import { range } from '../../dist/util/collections.js';
import { expectedStatus, outputOf } from './jobs.mjs';

/** All that the API says of a job that has ended. */
export async function readJob(client, id, plan) {
  const path = `/v1/jobs/${id}`;
  const job = await client.json(path);
  return {
    job,
    trials: await client.list(`${path}/trials`),
    events: job.finishedAt ? await client.follow(id) : [],
    output: job.finishedAt && plan.keepOutputs ? await client.bytes(`${path}/outputs/y`).catch(String) : undefined,
  };
}

/** `seen` has the events as they came, `copies` counts the jobs of its name, and `atThaw` is an earlier `readJob`. */
export function faultsOf(record) {
  const { job, plan } = record;
  if (job.status !== 'succeeded') {
    return [`${plan.name}: ${job.status}${job.error ? ` as ${job.error.code} (${job.error.message})` : ''}`];
  }
  const known = { ...record, retimed: retimedConfigs(record) };
  const faults = [jobFaults, trialFaults, eventFaults, thawFaults].flatMap((check) => [...check(known)]);
  return faults.map((fault) => `${plan.name}: ${fault}`);
}

/** The configs that were rightly written again: a job that has lent some times their leaders itself, at its end. */
function retimedConfigs({ trials, events, seen }) {
  const hasLent = [...trials, ...seen.map(({ data }) => data)].some(({ measuredOn }) => measuredOn);
  const closing = hasLent ? events.slice(events.findLastIndex(({ type }) => type === 'trial') + 1) : [];
  return closing.flatMap(({ type, data }) => (type === 'trial-update' ? data.config.K : []));
}

function isKept(before, { trials, retimed }) {
  return retimed.includes(before.config.K) || trials.some((trial) => isDeepStrictEqual(trial, before));
}

function* jobFaults({ plan, job, copies, output }) {
  if (copies !== 1) yield `stored ${copies} times`;
  if (job.progress.done !== plan.configs) yield `counts ${job.progress.done} trials of ${plan.configs}`;
  if (plan.keepOutputs && !isDeepStrictEqual(output, outputOf(plan))) yield 'its output is wrong or missing';
}

function* trialFaults({ plan, trials, seen, retimed }) {
  if (trials.length !== plan.configs) yield `has ${trials.length} trials for ${plan.configs} configs`;
  for (const k of range(plan.configs).map((index) => index + 1)) {
    const its = trials.filter(({ config }) => config.K === k);
    if (its.length !== 1) yield `config ${k} has ${its.length} trials`;
    else if (its[0].status !== expectedStatus(k)) yield `config ${k} is ${its[0].status} (${its[0].error?.message})`;
  }
  for (const { data } of seen.filter(({ type }) => type === 'trial')) {
    if (!isKept(data, { trials, retimed }))
      yield `the trial that was seen for config ${data.config.K} is lost or changed`;
  }
}

function* eventFaults({ plan, events, seen, retimed }) {
  if (events.some(({ id }, index) => id !== index + 1)) yield 'its event ids have a gap';
  const outline = (list) => list.map(({ id, type, data }) => [id, type, data.status]);
  if (!isDeepStrictEqual(outline(seen), outline(events))) yield 'its events differ from those seen live';
  for (const k of range(plan.configs).map((index) => index + 1)) {
    const types = events.filter(({ data }) => data.config?.K === k).map(({ type }) => type);
    // A second write of a trial replaces the first, so only its `trial-update` event gives it away.
    const expected = retimed.includes(k) ? 'trial,trial-update' : 'trial';
    if (types.join() !== expected) yield `config ${k} has the events [${types}]`;
  }
}

function* thawFaults({ atThaw, job, trials, events, retimed }) {
  if (!atThaw) return;
  const areKept = atThaw.trials.every((before) => isKept(before, { trials, retimed }));
  const changedAfterEnd = atThaw.job.finishedAt && !isDeepStrictEqual([job, events], [atThaw.job, atThaw.events]);
  if (!areKept || changedAfterEnd) yield 'was written to after the thaw';
}
