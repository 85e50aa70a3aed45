// The least of a service that a guest can join: its page, its socket, and jobs that are kept in memory.
import { on, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { WebSocketServer } from 'ws';
import { GuestGone, MAX_MESSAGE_BYTES, RemoteDevice, readHello } from '../../dist/device/remote/index.js';
import { JobState } from '../../dist/library/job-state.js';
import { TemporaryBlobs } from '../../dist/library/temporary-blobs.js';
import { blobIdsOf } from '../../dist/plan/buffers/buffers.js';
import { admit } from '../../dist/plan/job/admit.js';
import { JobPlan } from '../../dist/plan/job/job-plan.js';
import { validate } from '../../dist/plan/job/validate.js';
import { noticeFor } from '../../dist/spec/faults.js';
import { NO_HISTORY } from '../../dist/tuner/history.js';
import { tune } from '../../dist/tuner/tune.js';
import { packagePath } from '../../dist/util/package.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A `ws` socket as a channel, on which each message takes `delayMs` to go, and as long to come. */
export function channelOf(socket, delayMs = 0) {
  const later = (work) => (delayMs > 0 ? setTimeout(work, delayMs) : work());
  socket.on('error', () => {});
  return {
    send: (data) => later(() => socket.send(data)),
    onMessage: (listener) =>
      socket.on('message', (data, isBinary) => later(() => listener(isBinary ? data : `${data}`))),
    close: (code, reason) => socket.close(code, reason),
    closed: new Promise((resolve) => socket.once('close', resolve)),
  };
}

/** `inWorkers` is a script that each of the page's workers runs first, to give it another browser's traits. */
export async function startGuestServer({ delayMs = 0, onPause, inWorkers = '' } = {}) {
  const blobs = await TemporaryBlobs.create();
  const scratchFolder = join(blobs.folder, 'scratch');
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/^\/join\//, '') || 'index.html';
    const body = await readFile(packagePath(`dist/guest/${path}`)).catch(() => undefined);
    const headers = { 'content-type': TYPES[extname(path)] ?? '', 'content-security-policy': "default-src 'self'" };
    response.writeHead(body ? 200 : 404, headers).end(path.includes('worker-main') ? `${inWorkers};${body}` : body);
  }).listen(0, '127.0.0.1');
  const sockets = new WebSocketServer({ server, path: '/join/socket', maxPayload: MAX_MESSAGE_BYTES });
  const traffic = { sentBytes: 0 };
  sockets.on('connection', (socket) => {
    socket.once('message', (data) => {
      const { info, adapterName, browser } = readHello(`${data}`);
      const channel = channelOf(socket, delayMs);
      const send = (part) => {
        traffic.sentBytes += part.length;
        channel.send(part);
      };
      const device = new RemoteDevice({
        info: { ...info, id: 'guest', name: `${browser.name} ${adapterName}`.trim(), runtime: 'browser', browser },
        channel: { ...channel, send },
        blobFolder: blobs.folder,
        scratchFolder,
        onPause,
      });
      device.prepare().then(
        () => sockets.emit('guest', device),
        () => {},
      );
    });
  });
  const arrivals = on(sockets, 'guest');
  await once(server, 'listening');
  let device;

  /** The guest that is connected, or else the next to come. */
  async function guest() {
    while (!device || device.gone.aborted) [device] = (await arrivals.next()).value;
    return device;
  }

  /** Like a worker, it goes on with the job whenever the guest returns. */
  async function run(document, { onTrial, signal = new AbortController().signal } = {}) {
    const spec = await admit(structuredClone(document), blobs);
    const files = await blobs.find(blobIdsOf(spec));
    const state = new JobState(spec, await validate(spec, files), () => {});
    const [kept, bytes, outputs] = [new Map(), new Map(), {}];
    let earlier;
    const options = {
      history: { ...NO_HISTORY, earlierAttempt: async () => earlier && { ...earlier, records: [...kept.values()] } },
      async save(records, result) {
        for (const record of records) kept.set(record.key, { ...record, deviceId: 'guest' });
        earlier = { result };
        state.record(records, result);
      },
      async keepBlob(id) {
        bytes.set(id, await readFile(join(scratchFolder, id)));
        return id;
      },
      finish(tuned) {
        for (const { buffer, blobId } of tuned.outputs) outputs[buffer] = bytes.get(blobId);
        state.finish(tuned.result);
      },
      onTrial,
    };
    while (!state.job.finishedAt) {
      const device = await guest();
      try {
        await tune(new JobPlan(spec, files, device.info.limits), { ...options, device }, signal);
      } catch (error) {
        if (!(error instanceof GuestGone)) state.fail(noticeFor(error));
      }
    }
    return { job: state.job, trials: state.trials, outputs };
  }

  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    link: `${origin}/join/#secret`,
    traffic,
    guest,
    run,
    upload: async (bytes) => (await blobs.put([bytes])).id,
    /** Without a code, as a network does. */
    disconnect(code, reason) {
      for (const socket of sockets.clients) code ? socket.close(code, reason) : socket.terminate();
    },
    async close() {
      this.disconnect();
      server.close();
      server.closeAllConnections();
      await blobs.dispose();
    },
  };
}
