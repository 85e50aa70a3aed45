import { fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { type Connection, Runner } from '../../device/runners/runner.js';
import type { Reply } from '../../runtime/protocol.js';
import { packagePath } from '../../util/package.js';
import { runnerEnvironment } from './runner-environment.js';

const KEPT_STDERR_CHARACTERS = 2000;
const KEPT_STDERR_LINES = 3;

/** Starts a runner in a child process, with Dawn. Once `abandoned` aborts it is killed, and its end is not waited for. */
export function forkRunner(env: Record<string, string> = {}, abandoned?: AbortSignal): Runner {
  return new Runner((onReply) => connect(env, onReply, abandoned));
}

function connect(env: Record<string, string>, onReply: (reply: Reply) => void, abandoned?: AbortSignal): Connection {
  const child = fork(packagePath('dist/hosts/node/dawn/runner-main.js'), {
    execArgv: ['--expose-gc'],
    env: runnerEnvironment({ ...process.env, ...env }),
    stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
  });
  let stderr = '';
  child.stderr?.on('data', (chunk) => {
    stderr = (stderr + chunk).slice(-KEPT_STDERR_CHARACTERS);
  });
  child.on('message', onReply);
  const kill = (): void => void child.kill('SIGKILL');
  const ended = new Promise<string>((resolve) => {
    const abandon = (): void => {
      kill();
      for (const handle of [child, child.channel, child.stdin as Socket, child.stderr as Socket]) handle?.unref();
      end('abandoned');
    };
    const end = (cause: string): void => {
      abandoned?.removeEventListener('abort', abandon);
      const lines = stderr.split('\n').filter((line) => line.trim() && !line.startsWith('Warning:'));
      resolve([`The process that held the device ended (${cause}).`, ...lines.slice(-KEPT_STDERR_LINES)].join(' '));
    };
    abandoned?.addEventListener('abort', abandon);
    child.once('close', (code, signal) => end(signal ?? `exit code ${code}`));
    child.once('error', (error) => end(error.message));
  });
  // A send fails only where the process is ending, and that settles the call.
  return { ended, kill, send: (request) => void child.send(request, () => {}) };
}
