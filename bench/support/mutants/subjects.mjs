// The kernels that are mutated, each as a job with one config and a small problem that no workgroup divides.
import { loadJobFile } from '../../../dist/cli/job-file/load.js';
import { admit } from '../../../dist/plan/job/admit.js';
import { JobPlan } from '../../../dist/plan/job/job-plan.js';
import { packagePath } from '../../../dist/util/package.js';

const example = (name, problem, config) => ({ name, path: `examples/${name}/job.yaml`, problem, config });
const own = (name) => ({ name, path: `bench/jobs/${name}.yaml` });

const SUBJECTS = [
  example('reduction', { N: 1001 }, { WORKGROUP_SIZE: 64, ITEMS_PER_THREAD: 2, MAX_GROUPS: 3 }),
  example('scan', { N: 501 }, { THREADS: 64, ITEMS: 3 }),
  example('softmax', { ROWS: 7, COLS: 75 }, { threads_per_row: 32, rows_per_group: 2 }),
  example('transpose', { ROWS: 37, COLS: 21 }, { TILE_DIM: 16, BLOCK_ROWS: 4, PADDING: 1 }),
  example('stencil', { WIDTH: 13, HEIGHT: 11 }, { X: 8, Y: 8 }),
  example('matvec-q4', { M: 7, K: 608 }, { WG_SIZE: 64, ROWS_PER_WG: 4, THREADS_PER_BLOCK: 4, USE_SUBGROUPS: false }),
  example('radix-sort', { N: 151 }, { WG_SIZE: 32, KEYS_PER_THREAD: 2, RADIX_BITS: 4 }),
  own('summary'),
  own('tiled-matmul'),
];

const ONE_SAMPLE = { strategy: 'fixed-average', iterations: 1, warmupIterations: 0 };

export function loadSubjects() {
  return Promise.all(SUBJECTS.map(load));
}

async function load({ name, path, problem, config = {} }) {
  const { job: written } = await loadJobFile(packagePath(path));
  const parameters = Object.fromEntries(Object.entries(config).map(([key, value]) => [key, [value]]));
  const { default: _, restrictions, ...engine } = { ...written.engines[0], parameters };
  const job = { ...written, problem: { ...written.problem, ...problem }, engines: [engine], timing: ONE_SAMPLE };
  const [{ engines, dataset }] = new JobPlan(await admit(structuredClone(job), {}), {}).parts[0].cases;
  return { name, job, dataset, program: engines[0].kernel.draft(Object.keys(config).map(() => 0)).program };
}

/** The job in which `code` is the only candidate. Like the subject's own code, it has the config filled in. */
export function jobWith({ job }, code, audit) {
  const { workgroupSize, ...engine } = job.engines[0];
  return { ...job, reuse: false, verify: { ...job.verify, audit }, engines: [{ ...engine, source: code }] };
}
