#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../util/errors.js';
import { VERSION } from '../util/package.js';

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
  .command('tune')
  .description('run a job, and print its ranking and failures')
  .argument('<job file>')
  .option('--url <url>', 'use this service, rather than starting one')
  .option('--temporary', 'keep nothing: start the service on an empty store, and remove that afterwards')
  .option('--json', 'print the finished job as JSON')
  .action(async (file, options) => (await import('./tune.js')).tune(file, options));

try {
  await program.parseAsync();
} catch (error) {
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
  console.error(`wgtune: ${messageOf(error)}${cause}`);
  process.exitCode = 2;
}
