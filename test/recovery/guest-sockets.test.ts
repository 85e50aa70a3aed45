import { once } from 'node:events';
import { expect, test } from 'vitest';
import { CLOSE, MAX_MESSAGE_BYTES, MAX_MESSAGES_PER_SECOND } from '../../src/device/remote/index.js';
import { partsOf } from '../../src/device/wire/packets.js';
import { MAX_DEVICES_PER_INVITATION, MAX_UNKNOWN_SOCKETS } from '../../src/http/guests/admission.js';
import { Device } from '../../src/spec/results/device.js';
import { range } from '../../src/util/collections.js';
import { Command, eventually } from '../support/command.js';
import { openSocket, sayHello } from '../support/guest-socket.js';
import { squares } from '../support/jobs.js';
import { ownService, Service, sharedService } from '../support/service.js';

const service = sharedService({ WGTUNE_WORKERS: '0' });
const invite = async (body, on = service) => (await on.http.post('/v1/invitations').send(body).expect(201)).body;
const devicesOf = async ({ id }) => (await service.list('/v1/devices', Device)).filter((d) => d.invitation?.id === id);

test('a second tab replaces the first, as the same device, until the invitation is withdrawn', async () => {
  const invitation = await invite({ name: 'tablet' });
  const first = await sayHello(service.url, invitation.url);
  const second = await sayHello(service.url, invitation.url, { browser: { name: 'Firefox', version: '154' } });
  expect(await first.closed).toBe(CLOSE.replaced);
  const browser = { name: 'Firefox', version: '154' };
  await eventually(async () =>
    expect(await devicesOf(invitation)).toMatchObject([{ runtime: 'browser', online: true, browser }]),
  );

  await service.http.delete(`/v1/invitations/${invitation.id}`).expect(204);
  expect(await second.closed).toBe(CLOSE.refused);
  await eventually(async () => expect(await devicesOf(invitation)).toMatchObject([{ online: false }]));
  expect(await (await sayHello(service.url, invitation.url)).closed).toBe(CLOSE.refused);
  expect(service.log).not.toContain(first.secret);
});

test('a guest is sent away when its invitation expires', async () => {
  const guest = await sayHello(service.url, (await invite({ expiresInSeconds: 2 })).url);
  expect(await guest.closed).toBe(CLOSE.refused);
});

test('each invitation, browser and GPU is a model of its own, up to a limit', async () => {
  const [one, other] = [await invite({ name: 'twin' }), await invite({ name: 'twin' })];
  await sayHello(service.url, other.url);
  const gpus = range(MAX_DEVICES_PER_INVITATION - 2).map((index) => ({ adapterName: `GPU\0\ud800 ${index}` }));
  for (const changes of [{}, { browser: { name: 'Safari', version: '26' } }, ...gpus])
    await sayHello(service.url, one.url, changes);
  const devices = await eventually(async () => {
    const all = [...(await devicesOf(one)), ...(await devicesOf(other))];
    expect(new Set(all.map(({ name }) => name)).size).toBe(MAX_DEVICES_PER_INVITATION + 1);
    return all;
  });
  for (const { name } of devices) expect(name).toMatch(/^twin \([\w ,\ufffd]+\)$/);
  expect(await (await sayHello(service.url, one.url, { adapterName: 'one more' })).closed).toBe(CLOSE.refused);
});

test('a bad hello, a long message and too many silent sockets are refused', async () => {
  for (const [message, code] of [
    ['{', CLOSE.refused],
    ['x'.repeat(MAX_MESSAGE_BYTES + 1), 1009],
  ] as const) {
    const { socket, closed } = await openSocket(service.url);
    socket.send(message);
    expect(await closed).toBe(code);
  }
  const oldest = await openSocket(service.url);
  await Promise.all(range(MAX_UNKNOWN_SOCKETS).map(() => openSocket(service.url)));
  expect((await sayHello(service.url, (await invite({})).url)).isAccepted).toBe(true);
  expect(await oldest.closed).toBe(CLOSE.busy);
});

test('a job says that its guest has paused, and a guest that floods is sent away', async () => {
  const { socket } = await sayHello(service.url, (await invite({ name: 'shy' })).url);
  const [state] = partsOf({ type: 'state', pause: 'hidden' });
  socket.send(state);
  const { id } = await service.post(squares({ device: 'shy' }));
  await eventually(async () => expect((await service.job(id)).warnings).toMatchObject([{ code: 'device-paused' }]));

  const closing = once(socket, 'close');
  for (const _ of range(20 * MAX_MESSAGES_PER_SECOND)) socket.send(state);
  const [code, reason] = await closing;
  expect([code, String(reason)]).toEqual([CLOSE.tooMuch, expect.stringContaining('messages a second')]);
});

test('a post that offers HTTP/2 keeps its body', async () => {
  await service.send(squares()).set({ connection: 'Upgrade', upgrade: 'h2c' }).expect(202);
});

test('another API process replaces a guest, and withdraws its invitation', async () => {
  const second = new Command(['serve'], { ...service.storeEnv, WGTUNE_WORKERS: '0' });
  const other = new Service();
  try {
    other.url = (await second.says(/listening on (http:[^\s,]+),/))[1];
    const invitation = await invite({ name: 'roaming' });
    const here = await sayHello(service.url, invitation.url);
    const there = await sayHello(other.url, invitation.url);
    expect(await here.closed).toBe(CLOSE.replaced);
    await service.http.delete(`/v1/invitations/${invitation.id}`).expect(204);
    expect(await there.closed).toBe(CLOSE.refused);
  } finally {
    await second.stop();
  }
});

test('with keys, the secret opens the socket and nothing else, and the settings shape the link', async () => {
  const settings = { WGTUNE_PUBLIC_URL: 'https://gpu.example/tune/', WGTUNE_MAX_GUESTS: '1' };
  const keyed = await ownService({ WGTUNE_WORKERS: '0', WGTUNE_API_KEYS: 'key', ...settings });
  await keyed.http.post('/v1/invitations').expect(401);
  const link = async () => (await keyed.http.post('/v1/invitations').auth('key', { type: 'bearer' })).body.url;
  const url = await link();
  expect(url).toMatch(/^https:\/\/gpu\.example\/tune\/join\/#/);
  const { secret, isAccepted, closed } = await sayHello(keyed.url, url);
  expect(isAccepted).toBe(true);
  await keyed.http.get('/v1/jobs').auth(secret, { type: 'bearer' }).expect(401);
  expect(await (await sayHello(keyed.url, await link())).closed).toBe(CLOSE.busy);
  await keyed.command.stop();
  expect(await closed).toBe(CLOSE.stopping);
});
