// A real PostgreSQL of one's own, on a free loopback port, for tests and benchmarks.
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { chown, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { providePostgres } from './postgres-programs.mjs';

const run = promisify(execFile);

const USER = 'wgtune';
const STOP_SIGNALS = { fast: 'SIGINT', immediate: 'SIGQUIT' };
const START_TIMEOUT_MS = 60_000;

/** Starts a server. Unless it is `durable` it never syncs, so its data outlives its own crash but not the machine's. */
export async function startPostgres({ durable = false } = {}) {
  const programs = await providePostgres();
  const server = new Postgres(await mkdtemp(join(tmpdir(), 'wgtune-postgres-')), await freePort(), durable);
  try {
    await server.initialize(programs);
    await server.start();
    return server;
  } catch (error) {
    await server.remove();
    throw error;
  }
}

class Postgres {
  #folder;
  #durable;
  #bin;
  #spawnOptions;
  #process;
  #databases = 0;
  // Others on this machine can reach the port, and a superuser can run programs.
  #password = randomBytes(12).toString('hex');

  constructor(folder, port, durable) {
    this.#folder = folder;
    this.#durable = durable;
    this.port = port;
    this.url = this.#urlOf('postgres');
  }

  /** Of the main server process. It changes with each start. */
  get pid() {
    return this.#process?.pid;
  }

  async initialize({ bin, libraryPath }) {
    const owner = await serverOwner();
    if (owner) await chown(this.#folder, owner.uid, owner.gid);
    this.#bin = bin;
    this.#spawnOptions = {
      ...owner,
      cwd: this.#folder,
      env: { PATH: process.env.PATH, LC_ALL: 'C', LD_LIBRARY_PATH: libraryPath },
    };
    await writeFile(join(this.#folder, 'password'), this.#password);
    const access = [`--username=${USER}`, '--pwfile=password', '--auth=password'];
    const options = ['--pgdata=data', '--encoding=UTF8', '--no-sync', ...access];
    await run(join(this.#bin, 'initdb'), options, this.#spawnOptions);
  }

  /** Resolves once the server answers, on the same port and with the same data as before. */
  async start() {
    if (this.#process) return;
    const settings = {
      port: this.port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
      max_connections: 400,
      fsync: this.#durable ? 'on' : 'off',
    };
    const options = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    const log = openSync(join(this.#folder, 'log'), 'a');
    const child = spawn(join(this.#bin, 'postgres'), ['-D', 'data', ...options], {
      ...this.#spawnOptions,
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    const endWithUs = () => child.kill(STOP_SIGNALS.immediate);
    process.once('exit', endWithUs);
    child.once('exit', () => {
      process.off('exit', endWithUs);
      this.#process = undefined;
    });
    await once(child, 'spawn');
    this.#process = child;
    await this.#untilReady();
  }

  /** `immediate` is a crash: the next start recovers from the write-ahead log. */
  async stop(mode = 'fast') {
    if (!this.#process) return;
    const exited = once(this.#process, 'exit');
    this.#process.kill(STOP_SIGNALS[mode]);
    await exited;
  }

  /** Resolves to the URL of a new, empty database. */
  async createDatabase() {
    const name = `wgtune_${++this.#databases}`;
    await this.#execute(`create database ${name}`);
    return this.#urlOf(name);
  }

  async remove() {
    await this.stop('immediate');
    await rm(this.#folder, { recursive: true, force: true });
  }

  #urlOf(database) {
    return `postgres://${USER}:${this.#password}@127.0.0.1:${this.port}/${database}`;
  }

  async #execute(statement) {
    const client = new pg.Client(this.url);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }

  async #untilReady() {
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (this.#process && Date.now() < deadline) {
      try {
        return await this.#execute('select 1');
      } catch {
        await sleep(50);
      }
    }
    const log = await readFile(join(this.#folder, 'log'), 'utf8');
    throw new Error(`PostgreSQL did not start:\n${log.slice(-2000)}`);
  }
}

/** PostgreSQL refuses to run as root. */
export async function serverOwner() {
  if (process.getuid?.() !== 0) return undefined;
  const idOfNobody = async (flag) => Number((await run('id', [flag, 'nobody'])).stdout);
  return { uid: await idOfNobody('-u'), gid: await idOfNobody('-g') };
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}
