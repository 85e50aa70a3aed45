// Writes openapi.yaml from the routes' schemas. With --check, fails where the committed file is stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';

// The schemas take their limits from the environment as they load, and the file must show the defaults.
for (const name of Object.keys(process.env)) if (name.startsWith('WGTUNE_MAX_')) delete process.env[name];
const { buildApp } = await import('../dist/http/app.js');

const path = new URL('../openapi.yaml', import.meta.url);
// No request is made, so the routes need no store.
const app = await buildApp({ access: { apiKeys: [], requestsPerMinute: 1 } });
const text = stringify(JSON.parse(JSON.stringify(app.swagger())), { lineWidth: 120 });

if (!process.argv.includes('--check')) writeFileSync(path, text);
else if (readFileSync(path, 'utf8') !== text) {
  console.error('openapi.yaml is stale. Run `npm run openapi`, and commit it.');
  process.exitCode = 1;
}
