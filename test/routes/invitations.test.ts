import { expect, test } from 'vitest';
import { Invitation, NewInvitation } from '../../src/spec/results/invitation.js';
import { sharedApp } from '../support/app.js';
import { eventually } from '../support/command.js';
import { problemOf, valid } from '../support/replies.js';

const app = sharedApp();
const post = (body?: object) => app.http.post('/v1/invitations').send(body);
const invite = async (body?: object) => valid(NewInvitation, (await post(body).expect(201)).body);
const listed = () => app.list('/v1/invitations', Invitation);
const secretOf = (url) => new URL(url).hash.slice(1).split('&')[0];

test('an invitation is listed without its link until it is withdrawn', async () => {
  const { url, ...invitation } = await invite({ name: ' <b>phone</b> ', autoStart: true });
  expect(url).toBe(`${app.url}/join/#${secretOf(url)}&autoStart`);
  expect(invitation).toMatchObject({ name: '<b>phone</b>', autoStart: true });
  expect(Date.parse(invitation.expiresAt) - Date.parse(invitation.createdAt)).toBe(24 * 3600 * 1000);
  expect(await listed()).toContainEqual(invitation);
  expect(await app.store.invitations.withSecret(secretOf(url))).toMatchObject({ id: invitation.id });
  expect(app.log).not.toContain(secretOf(url));

  await app.http.delete(`/v1/invitations/${invitation.id}`).expect(204);
  expect(await listed()).not.toContainEqual(invitation);
  expect(await app.store.invitations.withSecret(secretOf(url))).toBeUndefined();
  for (const id of [invitation.id, '%00']) problemOf(await app.http.delete(`/v1/invitations/${id}`), 404);
});

test('it needs no body, and ends by itself', async () => {
  expect(await invite()).toMatchObject({ name: 'guest', autoStart: false, url: expect.stringMatching(/#[\w-]{32}$/) });
  const { id, url } = await invite({ expiresInSeconds: 0.01 });
  await eventually(async () => expect((await listed()).map((each) => each.id)).not.toContain(id));
  expect(await app.store.invitations.withSecret(secretOf(url))).toBeUndefined();
});

test.each([
  [{ name: '' }, '/name'],
  [{ name: '  ' }, '/name'],
  [{ name: 'a\0b' }, '/name'],
  [{ name: 'x'.repeat(101) }, '/name'],
  [{ autoStart: 'yes' }, '/autoStart'],
  [{ expiresInSeconds: 1e300 }, '/expiresInSeconds'],
  [{ nmae: 'x' }, '/nmae'],
])('%j is refused', async (body, pointer) => {
  expect(problemOf(await post(body), 400).errors).toMatchObject([{ pointer }]);
});

test("the link follows a proxy's headers", async () => {
  const headers = { 'x-forwarded-proto': 'https, http', 'x-forwarded-host': 'gpu.example', 'x-forwarded-prefix': '/t' };
  expect((await post({}).set(headers)).body.url).toMatch(/^https:\/\/gpu\.example\/t\/join\/#/);
  problemOf(await post({}).set('x-forwarded-proto', 'javascript'), 400);
});
