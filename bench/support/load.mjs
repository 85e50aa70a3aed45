import { connect } from 'node:net';

const CONNECTIONS = 16;

/** Node's HTTP clients are slower than a bare server, and would hide the difference between two. */
function keepAsking({ hostname, port, host, pathname }, endMs) {
  const request = `GET ${pathname} HTTP/1.1\r\nHost: ${host}\r\n\r\n`;
  return new Promise((resolve, reject) => {
    let [replies, missing] = [0, 0];
    const socket = connect(Number(port), hostname).on('error', reject);
    socket.on('close', () => resolve(replies));
    socket.on('data', (chunk) => {
      if (missing === 0) {
        const head = chunk.toString('latin1', 0, chunk.indexOf('\r\n\r\n') + 4);
        if (!head.startsWith('HTTP/1.1 200')) return socket.destroy(new Error(`The reply began ${head}`));
        missing = head.length + Number(/content-length: (\d+)/i.exec(head)[1]);
      }
      missing -= chunk.length;
      if (missing > 0) return;
      replies++;
      if (performance.now() < endMs) socket.write(request);
      else socket.destroy();
    });
    socket.write(request);
  });
}

/** Each connection has one request in flight. */
export async function requestsPerSecond(url, durationMs) {
  const startMs = performance.now();
  const counts = await Promise.all(
    Array.from({ length: CONNECTIONS }, () => keepAsking(new URL(url), startMs + durationMs)),
  );
  return (1000 * counts.reduce((sum, count) => sum + count)) / (performance.now() - startMs);
}
