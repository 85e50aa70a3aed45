import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Command, type Environment } from './command.js';

export interface Ended {
  code: number | string;
  stdout: string;
  stderr: string;
}

/** A kernel author's folder, which goes when the test ends. */
export class Project {
  private constructor(
    readonly folder: string,
    private readonly env: Environment,
  ) {}

  static async with(files: Record<string, string | Uint8Array>, env: Environment = {}): Promise<Project> {
    const project = new Project(await mkdtemp(join(tmpdir(), 'wgtune-test-')), env);
    onTestFinished(() => rm(project.folder, { recursive: true, force: true }));
    for (const [name, contents] of Object.entries(files)) await project.write(name, contents);
    return project;
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): Promise<string> {
    return readFile(this.path(name), 'utf8');
  }

  async write(name: string, contents: string | Uint8Array): Promise<void> {
    await mkdir(dirname(this.path(name)), { recursive: true });
    await writeFile(this.path(name), contents);
  }

  /** An argument that starts with "./" is a path in the project. */
  start(...args: string[]): Command {
    const command = new Command(
      args.map((arg) => (arg.startsWith('./') ? this.path(arg) : arg)),
      { TMPDIR: this.folder, WGTUNE_DATA_DIR: this.path('store'), ...this.env },
    );
    onTestFinished(async () => void (await command.stop('SIGKILL')));
    return command;
  }

  async run(...args: string[]): Promise<Ended> {
    const command = this.start(...args);
    return { code: await command.ended, stdout: command.stdout, stderr: command.stderr };
  }
}
