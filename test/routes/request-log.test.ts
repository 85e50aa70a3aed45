import { expect, test } from 'vitest';
import { sharedApp } from '../support/app.js';
import { eventually } from '../support/command.js';
import { squares } from '../support/jobs.js';

const KEY = 'the-right-key';
const WEBHOOK_SECRET = 'the-signing-secret';
const AUTHORISED = { authorization: `Bearer ${KEY}` };
const UUID = /^[0-9a-f-]{36}$/;

const app = sharedApp({ WGTUNE_API_KEYS: KEY, WGTUNE_WEBHOOK_SECRET: WEBHOOK_SECRET });

interface Line {
  msg: string;
  reqId?: string;
  jobId?: string;
}

/** A request's lines, once its last is written. */
function linesOf({ headers }: { headers: Record<string, string> }): Promise<Line[]> {
  return eventually(() => {
    const texts = app.log.split('\n').filter((text) => text.startsWith('{'));
    const lines = texts.map((text): Line => JSON.parse(text)).filter(({ reqId }) => reqId === headers['x-request-id']);
    expect(lines.at(-1)?.msg).toBe('request completed');
    return lines;
  });
}

test("a request's lines have its id, and the job's once there is one", async () => {
  const posted = await app.send(squares()).set(AUTHORISED).expect(202);
  const { id } = posted.body;
  expect((await linesOf(posted)).map(({ jobId }) => jobId)).toEqual([undefined, id]);
  for (const [method, path] of [
    ['get', '?wait=0'],
    ['get', '/trials'],
    ['get', '/kernel'],
    ['post', '/cancel'],
    ['get', '/events'],
    ['delete', ''],
  ] as const) {
    const lines = await linesOf(await app.http[method](`/v1/jobs/${id}${path}`).set(AUTHORISED));
    expect(lines.map(({ jobId }) => jobId)).toEqual([id, id]);
  }
  const listed = await linesOf(await app.http.get('/v1/jobs').set(AUTHORISED));
  expect(listed.map(({ jobId }) => jobId)).toEqual([undefined, undefined]);
});

test("a caller's id is kept where it is short and plain", async () => {
  const ask = (id: string, path = '/healthz') => app.http.get(path).set('X-Request-Id', id);
  const kept = await ask('trace-1.a_b');
  expect(kept.headers['x-request-id']).toBe('trace-1.a_b');
  expect(await linesOf(kept)).toHaveLength(2);
  for (const id of ['a'.repeat(65), 'two words', '"quoted"'])
    expect((await ask(id)).headers['x-request-id']).toMatch(UUID);
  for (const refused of ['/v1/jobs', '/nowhere', '/v1/jobs/%zz']) {
    expect((await ask('refused', refused)).headers['x-request-id']).toBe('refused');
  }
});

test('the log holds no keys, wherever a caller puts them', async () => {
  const replies = [
    await app.http.get('/v1/jobs').set(AUTHORISED).expect(200),
    await app.http.get('/v1/jobs').set('authorization', 'Bearer a-wrong-key').expect(401),
    await app.http.get(`/v1/jobs?access_token=${KEY}`).expect(401),
    await app.send(squares({ callbackUrl: 'http://127.0.0.1/?token=a-hook-token' })).set(AUTHORISED),
  ];
  await Promise.all(replies.map(linesOf));
  for (const secret of [KEY, WEBHOOK_SECRET, 'a-wrong-key', 'a-hook-token']) {
    expect(app.log).not.toContain(secret);
  }
});
