import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newDatabase } from '../support/database.js';
import { squares } from '../support/jobs.js';
import { freePort, serverOwner } from '../support/postgres.mjs';
import { ownService } from '../support/service.js';

test('a fleet runs a job through PgBouncer in session mode, with its default settings', async () => {
  const url = new URL(await newDatabase());
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = [
    `[databases]\n* = host=127.0.0.1 port=${url.port}`,
    `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
    'pool_mode = session\nauth_type = plain\nauth_file = users',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const pooler = spawn('pgbouncer', ['pgbouncer.ini'], { ...(await serverOwner()), cwd: folder, env, stdio: 'ignore' });
  onTestFinished(() => {
    pooler.kill('SIGKILL');
    rmSync(folder, { recursive: true });
  });
  await once(pooler, 'spawn');
  url.port = String(port);
  const service = await ownService({ WGTUNE_DATABASE_URL: url.href });
  expect((await service.run(squares())).job.status).toBe('succeeded');
});
