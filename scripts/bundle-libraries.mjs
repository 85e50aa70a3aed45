// TypeBox and Kysely come as about 500 modules, and finding those takes Node longer than a small job takes a GPU.
// This joins each into a few files in dist/libraries, and points the compiled code at them.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** By the name of its bundle. */
const LIBRARIES = {
  kysely: 'kysely',
  typebox: '@sinclair/typebox',
  'typebox-compiler': '@sinclair/typebox/compiler',
  'typebox-errors': '@sinclair/typebox/errors',
  'typebox-value': '@sinclair/typebox/value',
};
const LICENCES = { kysely: 'kysely/LICENSE', typebox: '@sinclair/typebox/license' };
const IMPORT = /^(import .* from )'([^'.]+)';$/gm;

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const outDir = join(dist, 'libraries');
const names = Object.keys(LIBRARIES);

const input = Object.fromEntries(names.map((name) => [name, fileURLToPath(import.meta.resolve(LIBRARIES[name]))]));
await build({
  root,
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: { ssr: true, outDir, target: 'node20', rollupOptions: { input } },
});
for (const [name, file] of Object.entries(LICENCES)) {
  cpSync(join(root, 'node_modules', file), join(outDir, `${name}-LICENSE.txt`));
}

for (const file of readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.js'))) {
  const path = join(dist, file);
  const folder = relative(dirname(path), outDir).replaceAll(sep, '/');
  const text = readFileSync(path, 'utf8');
  const pointed = text.replace(IMPORT, (line, start, specifier) => {
    const name = names.find((each) => LIBRARIES[each] === specifier);
    return name ? `${start}'./${folder}/${name}.js';` : line;
  });
  if (pointed !== text) writeFileSync(path, pointed);
}
