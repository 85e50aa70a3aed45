import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import spawn from 'cross-spawn';
import { messageOf } from '../../util/errors.js';
import { ENDING_SIGNALS, exitCodeOf, sendSignal } from './signals.js';

/** A terminal's Ctrl-C reaches the program too. It gets this long to act on that, before it is sent one of ours. */
const FORWARD_MS = isatty(0) ? 4000 : 1000;
/** A program that never yields cannot act on a signal, since the recorder listens for it. */
const KILL_MS = FORWARD_MS + 5000;
/** How long processes that record may go on after the command itself has ended. */
const LINGER_MS = 4000;
const POLL_MS = 50;

export interface Command {
  command: string[];
  env: NodeJS.ProcessEnv;
  signal: AbortSignal | undefined;
  outputToStderr: boolean;
  /** The command's processes that are recording. A wrapper such as npm may end before them, or pass no signal on. */
  recordingPids(): number[];
}

/** Runs a command on this process's terminal, and outlives the signals that end it. Gives its exit code. */
export async function runCommand({
  command,
  env,
  signal: abort,
  outputToStderr,
  recordingPids,
}: Command): Promise<number> {
  const [program = '', ...args] = command;
  // Node's own `spawn` cannot start `npm` or `npx` on Windows, where they are batch files.
  const child = spawn(program, args, { env, stdio: [0, outputToStderr ? 2 : 1, 2] });
  const timers: NodeJS.Timeout[] = [];
  let stoppedBy: NodeJS.Signals | undefined;
  let isKilled = false;
  const send = (signal: NodeJS.Signals): void => {
    isKilled = signal === 'SIGKILL';
    for (const pid of recordingPids()) if (pid !== child.pid) sendSignal(pid, signal);
    child.kill(signal);
  };
  const stop = (signal: NodeJS.Signals, waitMs = signal === 'SIGINT' ? FORWARD_MS : 0): void => {
    if (stoppedBy) return;
    stoppedBy = signal;
    timers.push(setTimeout(send, waitMs, signal), setTimeout(send, KILL_MS, 'SIGKILL'));
  };
  // Node gives a signal's listener a second argument.
  const onSignal = (signal: NodeJS.Signals): void => stop(signal);
  const onAbort = (): void => stop('SIGINT', abort?.reason?.name === 'TimeoutError' ? 0 : undefined);
  for (const signal of ENDING_SIGNALS) process.prependListener(signal, onSignal);
  abort?.addEventListener('abort', onAbort);
  try {
    const [code, signal] = await once(child, 'exit').catch((error) => {
      const reason = error.code === 'ENOENT' ? 'there is no such program' : messageOf(error);
      throw new Error(`Could not run ${JSON.stringify(program)}: ${reason}.`);
    });
    const exitCode = code ?? exitCodeOf(isKilled && stoppedBy ? stoppedBy : signal);
    const deadline = performance.now() + (stoppedBy ? KILL_MS : LINGER_MS);
    while (recordingPids().length > 0 && !isKilled && performance.now() < deadline) await sleep(POLL_MS);
    return exitCode;
  } finally {
    for (const timer of timers) clearTimeout(timer);
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
    abort?.removeEventListener('abort', onAbort);
  }
}
