// Writes the outcomes of the recorder's cases on Dawn to a file. Usage: cases-main.mjs <file>
import { writeFileSync } from 'node:fs';
import { create } from 'webgpu';
import { runCases } from './run-cases.mjs';

globalThis.gpu = create(['disable-dawn-features=timestamp_quantization']);
writeFileSync(process.argv[2], JSON.stringify(await runCases(globalThis.gpu)));
process.exit(0);
