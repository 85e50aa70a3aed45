import { findSoftwareAdapters } from '../../hosts/node/adapters.js';
import { findInCache } from '../../hosts/node/software/cache.js';
import { lavapipe } from '../../hosts/node/software/lavapipe.js';
import { isOnPath } from '../../hosts/node/software/programs.js';
import { swiftshader } from '../../hosts/node/software/swiftshader.js';
import { messageOf } from '../../util/errors.js';
import { EXIT } from '../exit-codes.js';
import { oneLine, printJson } from '../terminal.js';
import { type Finding, findingsFor, gpusOf } from './findings.js';
import { inspectMachine, type Machine, type ProbedAdapter, probeAll } from './machine.js';
import { verdictOn } from './verdict.js';

interface Fallback {
  finding: Finding;
  adapters?: ProbedAdapter[];
  toInstall?: string;
}

const check = 'Software adapter';
const lacking = (found: string, advice: string): Fallback => ({ finding: { check, ok: false, found, advice } });

function opened(adapters: ProbedAdapter[], place = ''): Fallback {
  const names = adapters.filter(({ fault }) => !fault).map(({ name }) => name);
  if (names.length > 0) return { adapters, finding: { check, ok: true, found: names.join(', ') + place } };
  return lacking('none that opens', adapters[0]?.fault ?? '');
}

/** What a job would run on in a GPU's place. Nothing is installed. */
async function softwareAdapter({ adapters, linux }: Machine): Promise<Fallback> {
  if (adapters.some(({ kind }) => kind === 'software')) return opened(adapters);
  if (adapters.length > 0) return lacking('none', 'wgtune installs one only where Dawn lists no adapter at all.');
  if (!linux) return lacking('none', 'wgtune can install one only on Linux.');
  const choice = process.env.WGTUNE_SOFTWARE_ADAPTER;
  const recipes = [lavapipe, swiftshader].filter(({ name }) => !choice || name === choice);
  if (recipes.length === 0) return lacking(`WGTUNE_SOFTWARE_ADAPTER is ${choice}`, 'Unset it.');
  for (const recipe of recipes) {
    const driver = (await findInCache(recipe)) ?? (await recipe.findOnSystem?.());
    if (!driver) continue;
    const place = `${recipe.name} in ${driver.libraryFolder}`;
    return findSoftwareAdapters(() => {}).then(
      async ({ ranked, env }) => opened(await probeAll(ranked, env), `, from ${place}`),
      (error) => lacking(place, messageOf(error)),
    );
  }
  const toInstall = recipes.find(({ programs }) => programs.every(isOnPath))?.name;
  if (!toInstall) return lacking('none', 'Put micromamba on PATH, or on Debian install chromium-common.');
  return { toInstall, finding: { check, ok: true, found: `${toInstall} will be installed by the first job` } };
}

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const machine = await inspectMachine();
  const gpus = gpusOf(machine);
  const fallback = gpus.length > 0 || machine.dawnFault ? undefined : await softwareAdapter(machine);
  const findings = [...findingsFor(machine), ...(fallback ? [fallback.finding] : [])];
  const adapters = fallback?.adapters ?? machine.adapters;
  if (gpus.length === 0) process.exitCode = EXIT.failed;
  if (json) return printJson({ gpus, adapters, findings });
  for (const { check, ok, found, advice } of findings) {
    console.log(oneLine(`${ok ? 'ok   ' : 'FAULT'}  ${check}: ${found}`));
    if (advice) console.log(`       ${oneLine(advice)}`);
  }
  console.log(`\n${verdictOn(adapters, fallback?.toInstall)}`);
}
