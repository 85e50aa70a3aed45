import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Command } from '../support/command.js';
import { squares } from '../support/jobs.js';
import { CAN_SEE_PROCESSES, runnersOf } from '../support/processes.js';
import { problemOf } from '../support/replies.js';
import { ownService, Service, sharedService } from '../support/service.js';

const API_ONLY = { WGTUNE_WORKERS: '0' };

describe('with keys', () => {
  const service = sharedService({ ...API_ONLY, WGTUNE_API_KEYS: 'first-secret, second-secret' });

  test.each(['/v1/jobs', '/v1/devices', '/metrics', '/v1/%6Aobs', '/docs/../v1/jobs', '/nowhere'])(
    '%s needs one',
    async (path) => {
      for (const header of ['', 'Bearer wrong', 'first-secret', 'Bearer first-secret2']) {
        const response = await service.http.get(path).set('authorization', header);
        problemOf(response, 401);
        expect(response.headers['www-authenticate']).toBe('Bearer');
      }
    },
  );

  test('either key is served from anywhere, health and static pages need none, and the log holds none', async () => {
    await service.send(squares()).auth('first-secret', { type: 'bearer' }).expect(202);
    await service.http
      .get('/v1/jobs')
      .set({ authorization: 'bearer second-secret', host: 'tuner.example' })
      .expect(200);
    for (const path of ['/healthz', '/openapi.json', '/docs/']) await service.http.get(path).expect(200);
    expect(service.command.stderr).toContain('/v1/jobs');
    expect(service.command.stderr).not.toContain('secret');
  });
});

describe('without keys', () => {
  const service = sharedService(API_ONLY);

  test.each([
    [{ host: 'rebound.example' }, 403],
    [{ host: 'localhost.example' }, 403],
    [{ origin: 'https://page.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'localhost:1', origin: 'http://localhost:2' }, 403],
    [{ host: 'localhost:1', origin: 'http://localhost:1' }, 200],
    [{ host: '[::1]:8080' }, 200],
  ])('%j gets %d', async (headers, status) => {
    expect((await service.http.get('/v1/jobs').set(headers)).status).toBe(status);
  });

  test('it does not listen beyond loopback unless told to', async () => {
    const command = new Command(['serve'], { ...API_ONLY, HOST: '0.0.0.0', WGTUNE_DATA_DIR: service.dataDir });
    expect([await command.ended, command.stderr]).toEqual([2, expect.stringContaining('WGTUNE_OPEN_TO_NETWORK')]);
    const open = await ownService({ ...API_ONLY, WGTUNE_OPEN_TO_NETWORK: 'true' });
    await open.http.get('/v1/jobs').set({ host: 'tuner.example' }).expect(200);
    await open.http.get('/v1/jobs').set({ host: 'tuner.example', origin: 'https://page.example' }).expect(403);
  });
});

test('a caller over its rate gets 429, and neither another key nor a health check does', async () => {
  const service = await ownService({ ...API_ONLY, WGTUNE_API_KEYS: 'a,b', WGTUNE_MAX_REQUESTS_PER_MINUTE: '2' });
  const as = (key) => service.http.get('/v1/jobs').auth(key, { type: 'bearer' });
  for (const key of ['a', 'a', 'b']) await as(key).expect(200);
  const refused = await as('a');
  problemOf(refused, 429);
  expect(Number(refused.headers['retry-after'])).toBeGreaterThan(0);
  for (let check = 0; check < 3; check++) await service.http.get('/healthz').expect(200);
});

test.runIf(CAN_SEE_PROCESSES)('runners inherit no secrets', async ({ onTestFinished }) => {
  const service = new Service();
  onTestFinished(() => service.remove());
  const env = {
    WGTUNE_API_KEYS: 'hidden-1',
    CLOUD_LOGIN: 'hidden-2',
    NVIDIA_API_KEY: 'hidden-3',
    WGTUNE_DATA_DIR: service.dataDir,
  };
  service.command = new Command(['serve'], env);
  await service.command.says(/Ready on/);
  const [runner] = runnersOf(service.command.pid);
  const environment = readFileSync(`/proc/${runner}/environ`, 'utf8');
  expect([environment.includes('PATH='), environment.includes('hidden')]).toEqual([true, false]);
});
