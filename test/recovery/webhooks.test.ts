import { createHmac, randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { eventually } from '../support/command.js';
import { squares } from '../support/jobs.js';
import { type Received, startReceiver } from '../support/receiver.js';
import { problemOf } from '../support/replies.js';
import { ownService } from '../support/service.js';

const KEY = randomBytes(32);
const NO_WORKERS = { WGTUNE_WORKERS: '0' };

function allowing(host: string) {
  return { WGTUNE_WEBHOOK_HOSTS: host, WGTUNE_WEBHOOK_SECRET: `whsec_${KEY.toString('base64')}` };
}

function verified({ headers, body }: Received) {
  const signed = [headers['webhook-id'], headers['webhook-timestamp'], body].join('.');
  expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', KEY).update(signed).digest('base64')}`);
  return JSON.parse(body);
}

test('sends a signed webhook with the winner, to an allowed host only', async () => {
  const [receiver, other] = [await startReceiver(), await startReceiver()];
  const service = await ownService(allowing(receiver.host));
  problemOf(await service.send(squares({ callbackUrl: other.url })), 400);
  const { job } = await service.run(squares({ name: 'größe', callbackUrl: receiver.url }));
  await eventually(() => expect(receiver.received).toHaveLength(1));
  expect(verified(receiver.received[0])).toMatchObject({
    type: 'job.succeeded',
    timestamp: job.finishedAt,
    data: { id: job.id, name: 'größe', status: 'succeeded', best: job.best },
  });
});

test("retries a removed job's webhook after a restart, and logs no secret", async () => {
  let isUp = false;
  const receiver = await startReceiver((response) => response.writeHead(isUp ? 204 : 500).end());
  const service = await ownService({ ...NO_WORKERS, ...allowing(receiver.host), WGTUNE_LOG_LEVEL: 'debug' });
  const { id } = await service.post(squares({ callbackUrl: `http://ann:hunter2@${receiver.host}/hook?token=sesame` }));
  await service.http.delete(`/v1/jobs/${id}`).expect(204);
  const first = service.command;
  await first.says(/Webhook failed/);
  await first.stop();
  isUp = true;
  await service.start();
  await service.command.says(/Webhook delivered/);

  const [failed, delivered] = [receiver.received[0], receiver.received.at(-1)];
  expect(verified(delivered)).toMatchObject({ type: 'job.cancelled', data: { id } });
  expect(delivered).toMatchObject({
    path: '/hook?token=sesame',
    body: failed.body,
    headers: { 'webhook-id': failed.headers['webhook-id'], authorization: `Basic ${btoa('ann:hunter2')}` },
  });
  for (const secret of ['hunter2', 'sesame', KEY.toString('base64')])
    expect(first.stderr + service.command.stderr).not.toContain(secret);
});
