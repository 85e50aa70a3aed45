// Runs the programs in test/applications, plainly or under `wgtune capture`, and then the jobs that it wrote.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { adapterArguments } from '../../dist/capture/page/adapter-arguments.js';
import { BrowserProcess } from '../../dist/capture/page/browser-process.js';
import { loadJobFile, uploadData } from '../../dist/cli/job-file/load.js';
import { checkFaults } from '../../dist/cli/tune/check.js';
import { findAdapters } from '../../dist/hosts/node/adapters.js';
import { blobId, tune } from '../../dist/library/index.js';
import { messageOf } from '../../dist/util/errors.js';
import { packagePath } from '../../dist/util/package.js';
import { servePages } from './page-server.mjs';

export const APPLICATIONS = [
  { library: 'TensorFlow.js', file: 'tensorflow.mjs' },
  { library: 'jax-js', file: 'jax.mjs' },
  { library: 'TypeGPU', file: 'typegpu.mjs' },
  { library: 'three.js', file: 'three.html' },
  { library: 'ONNX Runtime Web', file: 'onnx.html' },
];

export const isPage = ({ file }) => file.endsWith('.html');

const programOf = ({ file, args = [] }) => [packagePath(`test/applications/${file}`), ...args];

function startNode(args, env) {
  return promisify(execFile)(process.execPath, args, { env: { ...process.env, ...env } });
}

async function timed(run) {
  const startMs = performance.now();
  const output = await run();
  const checksum = /^checksum (\w+)$/m.exec(output)?.[1];
  if (!checksum) throw new Error(`The application gave no checksum: ${output}`);
  return { output, checksum, ms: performance.now() - startMs };
}

async function withPage({ file }, use) {
  const server = await servePages();
  return use(`${server.origin}/${file}`, server.result).finally(server.close);
}

export async function runPlainly(application) {
  if (!isPage(application)) {
    const { env } = await findAdapters(() => {});
    return timed(async () => (await startNode(programOf(application), env)).stdout);
  }
  // The browser that a capture starts, so that the page gets the same adapter, but with nothing put into it.
  const show = async (url, result) => {
    const browser = new BrowserProcess(true, await adapterArguments(true));
    try {
      await (await (await browser.connect()).newPage()).goto(url);
      return await result;
    } finally {
      await browser.close();
    }
  };
  return timed(() => withPage(application, show));
}

/** `ms` is the time of the whole command, with the writing of jobs. */
export async function runCaptured(application, out, top = 1000) {
  const capture = (...args) =>
    startNode([packagePath('dist/cli/main.js'), 'capture', '--out', out, '--top', String(top), ...args]);
  const captureProgram = async () => (await capture('--', process.execPath, ...programOf(application))).stdout;
  const capturePage = async (url, result) => {
    const command = capture('--headless', url);
    const output = await Promise.race([result, command.then(({ stderr }) => stderr)]);
    command.child.kill('SIGINT');
    await command;
    return output;
  };
  const run = await timed(isPage(application) ? () => withPage(application, capturePage) : captureProgram);
  return { ...run, profile: JSON.parse(await readFile(join(out, 'profile.json'), 'utf8')) };
}

/**
 * Runs only the default of a size's job, as it was written. Gives a `reason` unless its outputs were compared with the
 * application's and matched. `hazards` are what `wgtune check` would hold against the kernel itself.
 */
export async function replay(out, { job: file, reason }, timing = {}) {
  if (!file) return { reason };
  try {
    const blobs = [];
    const spec = await uploadData(await loadJobFile(join(out, file)), async (path) => {
      blobs.push(await readFile(path));
      return blobId(blobs.at(-1));
    });
    const job = await tune({ ...spec, timing, defaultOnly: true }, { blobs });
    const [trial] = job.trials;
    if (trial?.status !== 'ok')
      return { reason: `${trial?.status ?? job.status}: ${JSON.stringify(trial?.error ?? job.error)}` };
    if (job.verification !== 'expected') return { reason: `Its job's verification is "${job.verification}".` };
    return { timeMs: trial.timeMs, hazards: checkFaults(job) };
  } catch (error) {
    return { reason: messageOf(error) };
  }
}
