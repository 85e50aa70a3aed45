import { appendFileSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Libsql from 'libsql';
import { packagePath } from '../../dist/util/package.js';
import { startPostgres } from '../support/postgres.mjs';
import { Client } from './client.mjs';
import { Member } from './member.mjs';
import { until } from './until.mjs';

export const MODES = ['embedded', 'fleet'];

const MAIN = packagePath('dist/cli/main.js');
const LOG_LEVEL_WARN = 40;
/** A signal takes effect some time after it is sent. */
const HALT_MS = 50;
/** A developer's own settings must not reach the run. The choice of software adapter does. */
const OWN_SETTING = /^WGTUNE_(?!SOFTWARE_ADAPTER|CACHE_DIR)/;

/** Waits for the writes of processes that are running. */
function isWritable(path) {
  const connection = new Libsql(path);
  try {
    connection.exec('pragma busy_timeout = 1000; begin immediate; rollback');
    return true;
  } catch (error) {
    if (error.code === 'SQLITE_BUSY') return false;
    throw error;
  } finally {
    connection.close();
  }
}

/** API processes and worker machines on one store: a shared data folder, or PostgreSQL with a folder for each. */
export class Cluster {
  apis = [];
  machines = [];
  /** How often each warning, error and crash was seen. */
  complaints = {};
  client = new Client(() => this.apis.flatMap(({ url }) => url ?? []));
  #folder = mkdtempSync(join(tmpdir(), 'wgtune-cluster-'));
  #logFile;
  #leaseSeconds;

  /** Runs `use` on a new cluster, and leaves nothing of it behind but its `logFile`, if one is named. */
  static async with({ mode, durable, logFile, leaseSeconds }, use) {
    const cluster = new Cluster();
    cluster.#logFile = logFile;
    cluster.#leaseSeconds = leaseSeconds;
    // A process that a signal ends runs no exit handlers, and the members do not get the terminal's signals.
    const exit = () => process.exit(1);
    process.once('SIGINT', exit).once('SIGTERM', exit);
    try {
      cluster.postgres = mode === 'fleet' ? await startPostgres({ durable }) : undefined;
      cluster.databaseUrl = await cluster.postgres?.createDatabase();
      return await use(cluster);
    } finally {
      await cluster.#remove();
      process.off('SIGINT', exit).off('SIGTERM', exit);
    }
  }

  async addApi() {
    const api = this.#start(`api-${this.apis.length + 1}`, [MAIN, 'serve'], { WGTUNE_WORKERS: '0' });
    api.on('line', (line) => {
      api.url = /listening on (http:[^\s,]+),/.exec(line)?.[1] ?? api.url;
    });
    this.apis.push(api);
    await until(`${api.name} listens`, () => api.url);
  }

  /** Call it for one machine at a time: a machine's device is known by being the new one. */
  async addMachine(args = [MAIN, 'worker']) {
    const name = `machine-${this.machines.length + 1}`;
    const machine = this.#start(name, args, { WGTUNE_MACHINE: name, WGTUNE_WORKERS: '1' });
    this.machines.push(machine);
    const isNew = ({ id, online }) => online && !this.machineOf(id);
    const device = await until(`${name} is online`, async () => (await this.client.list('/v1/devices')).find(isNew));
    machine.deviceId = device.id;
  }

  machineOf(deviceId) {
    return this.machines.find((machine) => deviceId && machine.deviceId === deviceId);
  }

  untilAllOnline() {
    return until('every machine is online', async () => {
      return (await this.client.list('/v1/devices')).filter(({ online }) => online).length === this.machines.length;
    });
  }

  /** Never inside a write to SQLite: that holds up every writer until the thaw, so no other could take its job. */
  async freeze(machine) {
    await until(`${machine.name} is frozen between writes`, async () => {
      machine.signalFamily('SIGSTOP');
      await sleep(HALT_MS);
      if (this.postgres || isWritable(join(this.#folder, 'shared', 'wgtune.db'))) return true;
      machine.signalFamily('SIGCONT');
      return false;
    });
  }

  log(source, line) {
    if (this.#logFile) appendFileSync(this.#logFile, `${new Date().toISOString()} ${source} ${line}\n`);
  }

  #start(name, args, settings) {
    const member = new Member(name, args, {
      ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !OWN_SETTING.test(key))),
      HOST: '127.0.0.1',
      PORT: '0',
      WGTUNE_DATA_DIR: join(this.#folder, this.postgres ? name : 'shared'),
      WGTUNE_DATABASE_URL: this.databaseUrl,
      WGTUNE_LEASE_SECONDS: this.#leaseSeconds,
      ...settings,
    });
    member.on('crash', (cause) => this.#complain(`wgtune ${args[1]} ended by itself (${cause})`));
    member.on('line', (line) => {
      this.log(name, line);
      const [, level, message] = /^\{"level":(\d+),.*"msg":"(.*)"\}$/.exec(line) ?? [];
      if (level >= LOG_LEVEL_WARN) this.#complain(message);
    });
    return member.start();
  }

  #complain(message) {
    this.complaints[message] = (this.complaints[message] ?? 0) + 1;
  }

  async #remove() {
    this.client.close();
    await Promise.all([...this.apis, ...this.machines].map((member) => member.stop()));
    await this.postgres?.remove();
    await rm(this.#folder, { recursive: true, force: true });
  }
}
