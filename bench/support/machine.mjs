import { existsSync } from 'node:fs';
import { isSoftware } from '../../dist/hosts/node/adapter-choice.js';
import { findAdapters } from '../../dist/hosts/node/adapters.js';
import { runProgram } from '../../dist/hosts/node/software/programs.js';
import { messageOf } from '../../dist/util/errors.js';
import { providePostgres } from '../../test/support/postgres-programs.mjs';

function assertThat(isSo, otherwise) {
  if (!isSo) throw new Error(otherwise);
}

const python = (code) => runProgram('python3', ['-c', code]);

/** `probe` throws where the machine lacks it. As for the tests, PostgreSQL and the browsers are installed in the cache. */
const NEEDS = {
  linux: { title: 'Linux', probe: () => assertThat(process.platform === 'linux', `this is ${process.platform}`) },
  gpu: {
    title: 'a hardware GPU',
    async probe() {
      const [best] = (await findAdapters(() => {})).names;
      assertThat(!isSoftware(best), `there is only ${best}`);
    },
  },
  software: {
    title: 'a machine with no GPU to hang',
    async probe() {
      const [best] = (await findAdapters(() => {})).names;
      assertThat(isSoftware(best), `there is ${best}`);
    },
  },
  cupy: { title: 'CuPy', probe: () => python('import cupy; cupy.zeros(1)') },
  triton: { title: 'PyTorch and Triton', probe: () => python('import torch, triton; torch.zeros(1, device="cuda")') },
  chromium: {
    title: 'Chromium',
    async probe() {
      // Loaded only here, since a GPU host may have none of the development dependencies.
      const { launchChromium } = await import('../../test/support/chromium.mjs');
      await (await launchChromium()).close();
    },
  },
  firefox: {
    title: 'Firefox',
    async probe() {
      const { launchFirefox } = await import('../../test/support/firefox.mjs');
      await (await launchFirefox()).close();
    },
  },
  postgres: { title: 'PostgreSQL', probe: providePostgres },
  spaces: {
    title: 'the measured spaces',
    probe({ spaces }) {
      assertThat(spaces, 'give their folder with --spaces');
      assertThat(existsSync(spaces), `${spaces} does not exist`);
    },
  },
};

/** Gives a function that tells the first of some needs that the machine lacks. Each is probed once, when first asked. */
export function machineWith(options) {
  const lacks = new Map();
  const lackOf = async ({ title, probe }) => {
    try {
      await probe(options);
      return undefined;
    } catch (error) {
      return `needs ${title}: ${messageOf(error)}`;
    }
  };
  return async (needs) => {
    for (const need of needs) {
      if (!lacks.has(need)) lacks.set(need, await lackOf(NEEDS[need]));
      if (lacks.get(need)) return lacks.get(need);
    }
    return undefined;
  };
}
