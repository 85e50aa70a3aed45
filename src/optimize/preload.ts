// Loaded before a Node program, with the path of a patch in its URL.
import { readFileSync } from 'node:fs';
import { onGpu } from '../capture/program/gpus.js';
import { patchGpu } from './patch-gpu.js';

const path = new URL(import.meta.url).searchParams.get('patch') as string;
onGpu((gpu) => patchGpu(gpu, JSON.parse(readFileSync(path, 'utf8'))));
