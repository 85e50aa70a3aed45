// Writes openapi.yaml from the routes' schemas, and the client's types from that. With --check, fails where either is stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { build, isBuildCurrent } from './build.mjs';
import { clientTypes } from './client-types.mjs';

// A build that fails still writes dist/, and stale types may be the very cause.
if (!isBuildCurrent()) build();

// The schemas take their limits from the environment as they load, and the file must show the defaults.
for (const name of Object.keys(process.env)) if (name.startsWith('WGTUNE_MAX_')) delete process.env[name];
const { buildApp } = await import('../dist/http/app.js');

// No request is made, so the routes need no store.
const app = await buildApp({ access: { apiKeys: [], requestsPerMinute: 1 } });
const document = JSON.parse(JSON.stringify(app.swagger()));
const files = {
  'openapi.yaml': stringify(document, { lineWidth: 120 }),
  'src/client/api-types.ts': await clientTypes(document),
};

for (const [name, text] of Object.entries(files)) {
  const path = new URL(`../${name}`, import.meta.url);
  if (readFileSync(path, 'utf8') === text) continue;
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else {
    console.error(`${name} is stale. Run \`npm run openapi\`, and commit it.`);
    process.exitCode = 1;
  }
}
