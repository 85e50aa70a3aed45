#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../util/errors.js';
import { VERSION } from '../util/package.js';
import { EXIT } from './exit-codes.js';
import { say } from './terminal.js';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

// Each command loads its own code, so that --help stays quick.
const program = new Command('wgtune').description('Tunes WebGPU kernels.').version(VERSION);

program
  .command('serve')
  .description('run the API, and a worker for each device')
  .action(async () => (await import('./serve.js')).serve());

program
  .command('worker')
  .description('run a worker for each device, without the API')
  .action(async () => (await import('./serve.js')).work());

program
  .command('init')
  .description('write a starter job for a shader')
  .argument('<shader>', 'a WGSL or WESL file, or a script with a shader in a string')
  .option('-o, --out <file>', "the job file (default: the shader's name, with .yaml)")
  .option('-I, --include <folder>', 'look here too for what it includes or imports (repeatable)', collect)
  .option('-D, --define <NAME[=VALUE]>', 'set a flag or a value, as your host code does (repeatable)', collect)
  .option('--force', 'replace the job file if it exists')
  .action(async (file, options) => (await import('./init/init.js')).init(file, options));

function runJob(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<job file>', 'JSON or YAML, with sources and data as paths from its folder')
    .option('--url <url>', 'run the job on this service, rather than here (default: WGTUNE_URL)')
    .option('-I, --include <folder>', 'look here too for what a source includes (repeatable)', collect)
    .option('--set <NAME=VALUE>', 'replace a value of the problem, or pin a parameter (repeatable)', collect)
    .option('--compare <job>', 'exit with 3 if slower than this job: an id, a file from --json, or "latest"')
    .option('--tolerance <percent>', 'with --compare: how much slower it may be, beyond the noise')
    .option('--temporary', 'use no store: reuse no earlier trial, and keep none')
    .option('--json', 'print the finished job as JSON');
}

runJob('tune', 'run a job, and print its ranking and failures')
  .option('-o, --out <file>', 'write the tuned shader')
  .option('--max-trials <count>', 'try no more configs than this')
  .option('--browser', "tune in this machine's default browser, or the one that BROWSER names")
  .option('--device <device>', 'tune on this device: an id, or part of a name (repeatable)', collect)
  .option('--all-devices', 'tune on every model of device that is online, and compare their winners')
  .option('--table <file>', 'write the table of winners that wgtune/picker chooses from')
  .action(async (file, options) => (await import('./tune/tune.js')).tune(file, options));

runJob('check', "run only a job's default config, and exit with 1 if it is wrong or has a hazard").action(
  async (file, options) => (await import('./tune/tune.js')).tune(file, { ...options, isCheck: true }),
);

program
  .command('invite')
  .description('print a link, and its QR code, by which a browser becomes a device')
  .argument('[name]', 'what jobs will call the device (default: "guest")')
  .option('--url <url>', 'invite to this service, rather than the one on the embedded store (default: WGTUNE_URL)')
  .option('--auto-start', 'have the page start without a click')
  .option('--expires <time>', 'such as 30m, 12h or 7d (default: 1d)')
  .option('--json', "print the API's reply")
  .action(async (name, options) => (await import('./invite.js')).invite(name, options));

function runApplication(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .usage('[options] -- <command...> | [options] <URL>')
    .argument('<application...>', "a Node program's command line after --, or the URL or file of a page")
    .option('--top <count>', 'take this many of the hottest kernels', '20')
    .option('--seconds <seconds>', 'stop the application after this long')
    .option('--max-data <size>', "the most of the application's data to keep, such as 500MB", '1GiB')
    .option('--headless', 'open a page without a window');
}

runApplication('capture', "profile an application's kernels, and write a job for each hot one")
  .option('-o, --out <folder>', 'where to write the jobs, their shaders and their data', 'wgtune-capture')
  .option('--json', "print the profile as JSON, and the application's output to standard error")
  .action(async (words, options) => (await import('./capture/capture.js')).capture(words, options));

runApplication('optimize', "rewrite and tune an application's hot kernels, and write a patch that makes it faster")
  .option('-o, --out <file>', 'the patch', 'wgtune-patch.json')
  .option('--max-seconds <seconds>', 'the time for tuning, over all kernels', '300')
  .option('--url <url>', 'tune on this service, rather than here (default: WGTUNE_URL)')
  .option('--device <device>', 'tune on this device: an id, or part of a name (repeatable)', collect)
  .option('--all-devices', 'tune on every model of device that is online')
  .option('--browser', "tune in this machine's default browser, or the one that BROWSER names")
  .option('--json', "print the result as JSON, and the application's output to standard error")
  .action(async (words, options) => (await import('./optimize/optimize.js')).optimize(words, options));

program
  .command('merge-patches')
  .description('join patches from several GPUs into one')
  .argument('<patch...>', 'for one kernel, kind of GPU and grid, the later wins')
  .requiredOption('-o, --out <file>', 'write it to this file')
  .action(async (files, options) => (await import('./merge-patches.js')).mergePatchesCommand(files, options));

function lookUp(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option('--url <url>', 'ask this service, rather than the embedded store (default: WGTUNE_URL)')
    .option('--json', "print the API's reply");
}

lookUp('jobs', 'list jobs, newest first')
  .option('--status <status>', 'queued, running, succeeded, failed or cancelled')
  .option('--name <name>', 'only jobs of this name')
  .option('--label <label>', 'a tag, a key or key=value')
  .option('--limit <count>', 'the most to list', '20')
  .option('--cursor <cursor>', 'go on from an earlier list')
  .action(async (options) => (await import('./lookups.js')).jobs(options));

lookUp('best', 'print the best known config for a problem')
  .argument('<name>', "the job's name")
  .argument('[NAME=VALUE...]', 'the problem')
  .option('--device <device>', 'an id, part of a name, or "all"')
  .option('--part <part>', 'where the job has several')
  .option('--type <BUFFER=TYPE>', 'only from jobs whose buffer has this type (repeatable)', collect)
  .action(async (name, problem, options) => (await import('./lookups.js')).best(name, problem, options));

lookUp('winners', 'print the table of winners that wgtune/picker chooses from')
  .argument('<name>', "the job's name")
  .option('--device <device>', 'only this model: an id, or part of a name')
  .option('-o, --out <file>', 'write it to this file')
  .action(async (name, options) => (await import('./lookups.js')).winners(name, options));

lookUp('devices', 'list the devices that workers have held').action(async (options) =>
  (await import('./lookups.js')).devices(options),
);

program
  .command('doctor')
  .description('find the GPU, or explain why it is missing')
  .option('--json', 'print the findings as JSON')
  .action(async (options) => (await import('./doctor/doctor.js')).doctor(options));

program
  .command('schema')
  .description('print the JSON Schema of a job file, for editors')
  // Indented, it would pass the 1 MiB that Node's `execFile` takes from a program.
  .action(async () => console.log(JSON.stringify((await import('./job-file/schema.js')).jobFileSchema())));

program
  .command('replay')
  .description('score a search strategy on recorded spaces, with no GPU')
  .argument('[file...]', "a measured space (.json or .json.gz), or a job's list of trials")
  .option('--strategy <name>', 'any search strategy that a job can name', 'auto')
  .option('--budgets <list>', 'the numbers of trials to give scores for', '25,50,100,200,400')
  .option('--repeats <count>', 'searches to average, each with the next seed', '20')
  .option('--seed <seed>', 'the first seed', '0')
  .option('--parallelism <count>', 'configs that compile at once (default: 16)')
  .option('--warm-start <trials>', "start from a search of this length on each of the kernel's other spaces")
  .option('--url <url>', 'the service that holds --job')
  .option('--job <id>', "replay this finished job's trials")
  .option('--json', 'print the scores as JSON')
  .action(async (files, options) => (await import('./replay.js')).replayCommand(files, options));

program
  .command('move-store')
  .description('copy the embedded store into a PostgreSQL that has no jobs')
  .option('--from <folder>', 'the data folder (default: WGTUNE_DATA_DIR)')
  .option('--to <url>', 'the database (default: WGTUNE_DATABASE_URL)')
  .action(async (options) => (await import('./move-store.js')).moveStoreCommand(options));

try {
  await program.parseAsync();
} catch (error) {
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
  say(`wgtune: ${messageOf(error)}${cause}`);
  process.exitCode = EXIT.couldNotRun;
}
