import { beforeAll, describe, expect, it } from 'vitest';
import { type Adapters, findAdapters, listAdapters } from '../../src/hosts/node/adapters.js';
import { runProgram } from '../../src/hosts/node/software/programs.js';

const OPEN = `
import { requestAdapter } from './dist/hosts/node/dawn/instance.js';
console.log(await requestAdapter(process.argv[1]).then(() => 'opened', (error) => error.message));
process.exit(0);`;

let adapters: Adapters;
beforeAll(async () => {
  adapters = await findAdapters(() => {});
});

const open = (name: string): Promise<string> =>
  runProgram(process.execPath, ['--input-type=module', '--eval', OPEN, name], { env: adapters.env });

describe('opening an adapter', () => {
  it('works for each listed name', async () => {
    expect(adapters.names).not.toEqual([]);
    for (const name of adapters.names) expect(await open(name)).toContain('opened\n');
  });

  it('never gives one whose name only contains the request', async () => {
    expect(await open((adapters.names[0] as string).slice(0, -3))).toContain('cannot be opened');
  });

  it('names those that there are, where none matches', async () => {
    const message = await open('Voodoo 3');
    for (const text of ['There is no adapter "Voodoo 3".', ...adapters.names]) expect(message).toContain(text);
  });

  it('refuses an unknown backend', async () => {
    await expect(listAdapters({ WGTUNE_BACKEND: 'glide' })).rejects.toThrow('WGTUNE_BACKEND is "glide", but must be');
  });
});
