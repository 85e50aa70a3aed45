// Loaded before a Node program, with the path of any patch in its URL.
import { readFileSync } from 'node:fs';
import { OPTIMIZING } from '../apply/format.js';
import { onGpu } from '../capture/program/gpus.js';
import { patchGpu } from './patch-gpu.js';

Object.assign(globalThis, { [Symbol.for(OPTIMIZING)]: true });
const path = new URL(import.meta.url).searchParams.get('patch');
if (path) onGpu((gpu) => patchGpu(gpu, JSON.parse(readFileSync(path, 'utf8'))));
