// Doubles the first four of a million numbers, twice over, and ends after so many milliseconds. Usage: large-data.mjs <ms>
import { create } from 'webgpu';
import { kitFor, SCALE } from './kit.mjs';

const gpu = create([]);
const { buffer, pipeline, run } = kitFor(await (await gpu.requestAdapter()).requestDevice());
const counting = Array.from({ length: 2 ** 20 }, (_, index) => index + 1);
const [first, second, third] = [counting, counting.map(() => 0), counting.map(() => 0)].map((words) => buffer(words));
run(pipeline(SCALE), [first, second], 4);
run(pipeline(`${SCALE} // Another kernel`), [second, third], 4);
setTimeout(() => gpu && process.exit(), Number(process.argv[2]));
