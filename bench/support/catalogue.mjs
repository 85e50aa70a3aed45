import { join } from 'node:path';

/**
 * Each run whose figures the docs publish. `name` is that of its script in bench/, and `needs` are keys of
 * `NEEDS` in machine.mjs. `spaces` is the folder of measured spaces.
 */
export function publishedRuns(spaces = '<spaces folder>') {
  const run = (name, needs, ...args) => ({ name, needs, args });
  const [gpu, cupy] = [['gpu'], ['gpu', 'cupy']];
  const recording = join(spaces, 'gemm-rtx3090.json.gz');
  return [
    run('sweep', gpu, '--runs', '6', '--two-core-runs', '1'),
    run('small-job', gpu, '7'),
    run('command', gpu, '--runs', '3', '--served-runs', '0'),
    run('audit-cost', gpu, '--runs', '3'),
    run('quick-search', gpu, '--runs', '6'),
    run('trust', gpu, '--burst-runs', '4'),
    run('gain', gpu, '--runs', '10'),
    run('growth', ['gpu', 'linux']),
    run('triton', ['gpu', 'triton'], '30'),
    run('gemm', cupy, 'f32', 'f16', '--seconds', '10'),
    run('gemm', cupy, 'deepbench', '--suite-trials', '48', '--suite-seconds', '70'),
    run('gemm', cupy, 'f32', 'longer'),
    run('rng', cupy),
    run('rng', cupy, '--matrix', '--no-audit'),
    run('examples', gpu),
    run('rewrite', gpu),
    run('optimize', gpu, '--seconds', '60'),
    run('guest-timing', gpu, '--direct-runs', '3'),
    run('capture', gpu, '--node-only', '--net=--batch 16 --size 224 --repeats 300 --net-only', 'tensor'),
    run('capture', ['chromium']),
    run('audit', gpu, '--gpu-safe'),
    run('audit', ['software']),
    run('rewrite-fuzz', ['software']),
    run('rng-accuracy', []),
    run('start-up', [], '20'),
    run('large-space', ['linux']),
    run('best', []),
    run('memory', ['linux'], '2500'),
    run('streams', ['linux']),
    run('stalls', ['linux']),
    run('mutations', []),
    run('parser', []),
    run('recorder', []),
    run('apply', []),
    run('apply', ['chromium'], '--chromium'),
    run('validation', []),
    run('fills', []),
    run('reads', []),
    run('reads', ['postgres'], '--postgres'),
    run('dashboard', ['chromium']),
    run('reconnects', ['chromium']),
    run('browsers', ['chromium', 'firefox']),
    run('search', ['spaces'], spaces),
    run('chaos', ['linux'], 'embedded'),
    run('chaos', ['linux', 'postgres'], 'fleet'),
    run('takeover', ['linux'], '5', 'embedded'),
    run('takeover', ['linux', 'postgres'], '5', 'fleet'),
    run('scaling', ['linux', 'postgres', 'spaces'], recording, '--long', '2000', '--idle-seconds', '20'),
  ];
}
