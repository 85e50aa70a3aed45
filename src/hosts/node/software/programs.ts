import { type ExecFileException, execFile } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { basename, delimiter, join } from 'node:path';

const TIMEOUT_MINUTES = 15;
const REPORTED_LINES = 3;
/** How apt-get and micromamba begin an error. */
const ERROR_LINE = /^(E:|error|critical)|Download error/;

export function isOnPath(program: string): boolean {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.some((folder) => {
    try {
      accessSync(join(folder, program), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/** Resolves to the program's output, or rejects with the gist of its complaint. */
export function runProgram(
  program: string,
  args: string[],
  options: { cwd?: string; env?: Record<string, string> } = {},
): Promise<string> {
  const settings = {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    timeout: TIMEOUT_MINUTES * 60_000,
    maxBuffer: 64 * 2 ** 20,
  };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, settings, (error, stdout, stderr) => {
      if (error) reject(new Error(`${basename(program)} ${describeFailure(error, stderr.trim() || stdout.trim())}`));
      else resolve(stdout);
    });
    // A prompt must fail rather than wait for an answer that never comes.
    child.stdin?.end();
  });
}

function describeFailure(error: ExecFileException, output: string): string {
  if (error.killed) return `did not finish in ${TIMEOUT_MINUTES} minutes`;
  // The cause comes first; what follows is consequences and stock advice.
  const lines = output.split(/\s*\n\s*/);
  const firstError = lines.findIndex((line) => ERROR_LINE.test(line));
  const cause = firstError < 0 ? lines.slice(-REPORTED_LINES) : lines.slice(firstError, firstError + REPORTED_LINES);
  return `failed (${error.signal ?? error.code})${output && `: ${cause.join(' ')}`}`;
}
