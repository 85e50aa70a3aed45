// The page's own device code under Node: it joins the service at the first argument, with the clock in the second.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import WebSocket from 'ws';
import { GuestBlobs } from '../../dist/device/guest/blobs.js';
import { CrashRecord } from '../../dist/device/guest/crash-record.js';
import { openGuestDevice } from '../../dist/device/guest/open-device.js';
import { Responder } from '../../dist/device/guest/responder.js';
import { Pacer } from '../../dist/device/pacer.js';
import { Runner } from '../../dist/device/runners/runner.js';
import { channelOf } from '../../test/support/guest-server.mjs';

const [origin, clock] = process.argv.slice(2);
const [blobs, pacer, closing] = [new GuestBlobs(), new Pacer(), new AbortController()];

function connectToRunner(onReply) {
  const child = fork(new URL('./guest-runner-main.mjs', import.meta.url), [clock], {
    execArgv: ['--expose-gc'],
    // Dawn warns of its limits each time that it opens a device.
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
  });
  let cause = 'The runner ended.';
  const send = (message) => child.send(message, () => {});
  child.on('message', async ({ reply, open, write, parts, died }) => {
    if (reply) onReply(reply);
    else if (died) cause = died;
    else if (write) blobs.write(write, new Blob(parts));
    else send({ bytes: new Uint8Array(await (await blobs.open(open)).arrayBuffer()) });
  });
  const ended = once(child, 'exit').then(() => cause);
  return { ended, kill: () => child.kill('SIGKILL'), send: (request) => send({ request }) };
}

const device = await openGuestDevice({
  startRunner: () => new Runner(connectToRunner),
  cores: availableParallelism(),
  pacer,
  clearBlobs: () => blobs.clear(),
  signal: closing.signal,
});
const socket = new WebSocket(`${origin.replace('http', 'ws')}/join/socket`);
await once(socket, 'open');
const { info } = device;
socket.send(
  JSON.stringify({ secret: 'secret', info, adapterName: info.driver, browser: { name: 'Node', version: '' } }),
);
const crashes = new CrashRecord({ read: () => undefined, write: () => {} });
await new Responder(channelOf(socket), { device, blobs, crashes, pacer, onEvent: () => {} }).ended;
closing.abort();
