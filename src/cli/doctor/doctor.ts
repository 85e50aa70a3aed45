import { findInCache } from '../../hosts/node/software/cache.js';
import { lavapipe } from '../../hosts/node/software/lavapipe.js';
import { isOnPath } from '../../hosts/node/software/programs.js';
import { swiftshader } from '../../hosts/node/software/swiftshader.js';
import { EXIT } from '../exit-codes.js';
import { oneLine, printJson } from '../terminal.js';
import { type Finding, findingsFor, gpusOf } from './findings.js';
import { inspectMachine, type Machine } from './machine.js';

/** What a job would run on in a GPU's place. Nothing is installed. */
async function softwareAdapter({ adapters, linux }: Machine): Promise<Finding> {
  const check = 'Software adapter';
  if (adapters.length > 0) return { check, ok: true, found: adapters.join(', ') };
  if (!linux) return { check, ok: false, found: 'none', advice: 'wgtune can install one only on Linux.' };
  const choice = process.env.WGTUNE_SOFTWARE_ADAPTER;
  const recipes = [lavapipe, swiftshader].filter(({ name }) => !choice || name === choice);
  if (recipes.length === 0) {
    return { check, ok: false, found: `WGTUNE_SOFTWARE_ADAPTER is ${choice}`, advice: 'Unset it.' };
  }
  for (const recipe of recipes) {
    const driver = (await findInCache(recipe)) ?? (await recipe.findOnSystem?.());
    if (driver) return { check, ok: true, found: `${recipe.name} in ${driver.libraryFolder}` };
  }
  const installable = recipes.find(({ programs }) => programs.every(isOnPath));
  if (installable) return { check, ok: true, found: `${installable.name} will be installed by the first job` };
  return { check, ok: false, found: 'none', advice: 'Put micromamba on PATH, or on Debian install chromium-common.' };
}

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const machine = await inspectMachine();
  const gpus = gpusOf(machine);
  const fallback = gpus.length > 0 || machine.dawnFault ? undefined : await softwareAdapter(machine);
  const findings = [...findingsFor(machine), ...(fallback ? [fallback] : [])];
  if (gpus.length === 0) process.exitCode = EXIT.failed;
  if (json) return printJson({ gpus, findings });
  for (const { check, ok, found, advice } of findings) {
    console.log(oneLine(`${ok ? 'ok   ' : 'FAULT'}  ${check}: ${found}`));
    if (advice) console.log(`       ${advice}`);
  }
  if (gpus.length > 0) console.log('\nJobs will run on a GPU.');
  else if (fallback?.ok) console.log('\nJobs will run on the CPU. That checks results, but says nothing of speed.');
  else console.log('\nJobs cannot run on this machine.');
}
