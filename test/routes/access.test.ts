import { describe, expect, test } from 'vitest';
import { ownApp, sharedApp } from '../support/app.js';
import { squares } from '../support/jobs.js';
import { problemOf } from '../support/replies.js';

describe('with keys', () => {
  const app = sharedApp({ WGTUNE_API_KEYS: 'first-secret, second-secret' });

  test.each(['/v1/jobs', '/v1/devices', '/metrics', '/v1/%6Aobs', '/docs/../v1/jobs', '/nowhere'])(
    '%s needs one',
    async (path) => {
      for (const header of ['', 'Bearer wrong', 'first-secret', 'Bearer first-secret2']) {
        const response = await app.http.get(path).set('authorization', header);
        problemOf(response, 401);
        expect(response.headers['www-authenticate']).toBe('Bearer');
      }
    },
  );

  test('either key is served from anywhere, health and static pages need none, and the log holds none', async () => {
    await app.send(squares()).auth('first-secret', { type: 'bearer' }).expect(202);
    await app.http.get('/v1/jobs').set({ authorization: 'bearer second-secret', host: 'tuner.example' }).expect(200);
    for (const path of ['/healthz', '/openapi.json', '/docs/']) await app.http.get(path).expect(200);
    expect(app.log).toContain('/v1/jobs');
    expect(app.log).not.toContain('secret');
  });
});

describe('without keys', () => {
  const app = sharedApp();

  test.each([
    [{ host: 'rebound.example' }, 403],
    [{ host: 'localhost.example' }, 403],
    [{ origin: 'https://page.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'localhost:1', origin: 'http://localhost:2' }, 403],
    [{ host: 'localhost:1', origin: 'http://localhost:1' }, 200],
    [{ host: '[::1]:8080' }, 200],
  ])('%j gets %d', async (headers, status) => {
    expect((await app.http.get('/v1/jobs').set(headers)).status).toBe(status);
  });

  test('open to the network, it takes any host name, but no other origin', async () => {
    const open = await ownApp({ WGTUNE_OPEN_TO_NETWORK: true });
    await open.http.get('/v1/jobs').set({ host: 'tuner.example' }).expect(200);
    await open.http.get('/v1/jobs').set({ host: 'tuner.example', origin: 'https://page.example' }).expect(403);
  });
});

test('a caller over its rate gets 429, and neither another key nor a health check does', async () => {
  const app = await ownApp({ WGTUNE_API_KEYS: 'a,b', WGTUNE_MAX_REQUESTS_PER_MINUTE: 2 });
  const as = (key) => app.http.get('/v1/jobs').auth(key, { type: 'bearer' });
  for (const key of ['a', 'a', 'b']) await as(key).expect(200);
  const refused = await as('a');
  problemOf(refused, 429);
  expect(Number(refused.headers['retry-after'])).toBeGreaterThan(0);
  for (let check = 0; check < 3; check++) await app.http.get('/healthz').expect(200);
});
