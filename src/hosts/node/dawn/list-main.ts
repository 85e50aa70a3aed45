import { listAdapters } from './instance.js';

process.stdout.write(JSON.stringify(await listAdapters()), () => process.exit(0));
