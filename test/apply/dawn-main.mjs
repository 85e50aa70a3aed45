// Runs every scenario on Dawn. Usage: dawn-main.mjs <adapter> [<file of patches>]
// With no file, it prints the adapter's vendor and architecture.
import { readFileSync, writeSync } from 'node:fs';
import { apply } from '../../dist/apply/index.js';
import { requestAdapter } from '../../dist/hosts/node/dawn/instance.js';
import { runScenario } from './application.mjs';
import { DAWN_SCENARIOS } from './dawn-scenarios.mjs';

const [adapter, file] = process.argv.slice(2);
const openDevice = async () => (await requestAdapter(adapter)).requestDevice();

async function describeGpu() {
  const { vendor, architecture } = (await requestAdapter(adapter)).info;
  return { vendor, architecture };
}

async function runAll() {
  const context = { apply, patches: JSON.parse(readFileSync(file, 'utf8')) };
  const results = {};
  for (const [name, scenario] of Object.entries(DAWN_SCENARIOS)) {
    results[name] = await runScenario(scenario, openDevice, context);
  }
  return results;
}

writeSync(1, `\n${JSON.stringify(await (file ? runAll() : describeGpu()))}`);
process.exit(0);
