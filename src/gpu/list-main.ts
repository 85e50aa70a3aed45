import { listAdapters } from './adapters.js';

process.stdout.write(JSON.stringify(await listAdapters()), () => process.exit(0));
