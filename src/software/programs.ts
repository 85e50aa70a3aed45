import { type ExecFileException, execFile } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { basename, delimiter, join } from 'node:path';

const TIMEOUT_MINUTES = 15;
const REPORTED_LINES = 4;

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

/** Resolves to the program's output, or rejects with the last lines of its complaint. */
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
  const lastLines = output.split(/\s*\n\s*/).slice(-REPORTED_LINES);
  return `failed (${error.signal ?? error.code})${output && `: ${lastLines.join(' ')}`}`;
}
