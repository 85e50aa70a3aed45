// What the rewriter gains on kernels with no parameters of their own, each beside its original in one job.
// Usage: node bench/rewrite.mjs [plain] [drop-in] [held-out] [--seconds 12] [--small] [--only name] [--out trials.json]
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import { parseArgs } from 'node:util';
import { loadJobFile } from '../dist/cli/job-file/load.js';
import { packagePath } from '../dist/util/package.js';
import { loadAverage } from './support/format.mjs';
import { withService } from './support/service.mjs';

const SUITES = {
  plain: { folder: 'bench/kernels/plain', extension: '.json', rewrite: true },
  'drop-in': { folder: 'bench/kernels/plain', extension: '.json', rewrite: 'drop-in' },
  'held-out': { folder: 'bench/kernels', extension: '.yaml', rewrite: true },
};
const SMALL = {
  ...JSON.parse(readFileSync(packagePath('bench/kernels/small.json'), 'utf8')),
  ...{ add: { N: 1_000_003 }, blur: { N: 250 }, matmul: { N: 200 }, nbody: { N: 1500 } },
};

const { values: flags, positionals } = parseArgs({
  options: {
    seconds: { type: 'string', default: '12' },
    small: { type: 'boolean' },
    only: { type: 'string' },
    out: { type: 'string' },
  },
  allowPositionals: true,
});
const searches = [];
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

async function measure(service, path, rewrite) {
  const { name } = parse(path);
  const { job: given } = await loadJobFile(path);
  const { job, seconds } = await service.run({
    ...given,
    problem: { ...given.problem, ...(flags.small && SMALL[name]) },
    engines: given.engines.map((engine) => ({ ...engine, rewrite })),
    search: { maxSeconds: Number(flags.seconds), warmStart: false },
    reuse: false,
  });
  const { items: failures } = await service.call(`/v1/jobs/${job.id}/failures?group=cause`);
  for (const { example } of failures.filter(({ example }) => example.status !== 'unsupported')) {
    console.error(`${name} ${JSON.stringify(example.config)}: ${example.status}. ${example.error.message}`);
    process.exitCode = 1;
  }
  const { timeMs, speedup } = job.best;
  const { source } = await service.call(`/v1/jobs/${job.id}/kernel`);
  const done = [...source.matchAll(/^\/\/ wgtune rewrote \S+ (.*)\.$/gm)].map(([, notes]) => notes).join('; ');
  const warnings = [...new Set(job.warnings.map(({ code }) => code))].join(', ');
  const times = [timeMs * speedup, timeMs].map((ms) => `${ms.toPrecision(3)} ms`);
  printRow([name, ...times, `${speedup.toFixed(2)}×`, job.progress.done, seconds.toFixed(1), done, warnings]);
  if (flags.out) {
    searches.push({
      name,
      rewrite,
      job,
      source,
      trials: (await service.call(`/v1/jobs/${job.id}/trials?limit=1000`)).items,
    });
    writeFileSync(flags.out, JSON.stringify(searches));
  }
  return { speedup, device: job.device.name };
}

await withService({}, async (service) => {
  for (const suite of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
    const { folder, extension, rewrite } = SUITES[suite];
    const columns = [suite, 'As written', 'Rewritten', 'Gain', 'Trials', 'Seconds', 'What was done', 'Warnings'];
    printRow(columns);
    printRow(columns.map(() => '---'));
    const results = [];
    for (const file of readdirSync(packagePath(folder))) {
      if (!file.endsWith(extension) || !file.startsWith(flags.only ?? '')) continue;
      results.push(await measure(service, packagePath(`${folder}/${file}`), rewrite));
    }
    const mean = Math.exp(results.reduce((total, { speedup }) => total + Math.log(speedup), 0) / results.length);
    console.log(`\nGeometric mean ${mean.toFixed(2)}, on ${results[0]?.device}; ${loadAverage()}.\n`);
  }
});
