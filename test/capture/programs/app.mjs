// Doubles four numbers, and then ends as its argument says. Usage: app.mjs <ending> [file to write once it has submitted]
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { create } from 'webgpu';
import { kitFor, SCALE } from './kit.mjs';

const [ending, readyFile] = process.argv.slice(2);
const gpu = create(['disable-dawn-features=lazy_clear_resource_on_first_use']);
const { device, buffer, pipeline, run } = kitFor(await (await gpu.requestAdapter()).requestDevice());
const [scale, buffers] = [pipeline(SCALE), [buffer([1, 2, 3, 4]), buffer([0, 0, 0, 0])]];
const submit = () => run(scale, buffers, 4);
const wait = () => {
  setInterval(() => gpu, 1000);
  writeFileSync(readyFile, String(process.pid));
};

submit();
const endings = {
  natural() {},
  exit: () => process.exit(7),
  destroy() {
    device.destroy();
    process.exit(0);
  },
  throw() {
    throw new Error('On purpose.');
  },
  wait,
  handle() {
    process.once('SIGINT', () => {
      submit();
      process.exit(3);
    });
    wait();
  },
  /** Never yields, and dies with no warning. */
  spin() {
    for (
      const end = Date.now() + 4500;
      Date.now() < end;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)
    )
      submit();
    process.kill(process.pid, 'SIGKILL');
  },
  children() {
    for (const _ of [1, 2]) spawnSync(process.execPath, [process.argv[1], 'exit'], { stdio: 'inherit' });
  },
};
endings[ending]();
