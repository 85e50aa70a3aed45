import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { Device } from '../../src/spec/results/device.js';
import { Api } from './api.js';
import { Command, type Environment, eventually } from './command.js';
import { newDatabase } from './database.js';

export type { Finished } from './api.js';

/** The built `wgtune serve`, with its workers and runners. */
export class Service extends Api {
  command!: Command;
  /** Unset where it was started without workers. */
  device!: Device;

  constructor(private readonly env: Environment = {}) {
    super();
  }

  get log(): string {
    return this.command.stderr;
  }

  /** What another process needs to share its store. */
  get storeEnv() {
    return { WGTUNE_DATA_DIR: this.dataDir, WGTUNE_DATABASE_URL: this.databaseUrl ?? '' };
  }

  /** Also starts it again after a stop, on the same store. */
  async start(overrides: Environment = {}): Promise<this> {
    const env: Environment = { ...this.env, ...overrides };
    this.databaseUrl ??= env.WGTUNE_DATABASE_URL ?? (await newDatabase());
    this.command = new Command(['serve'], { ...env, ...this.storeEnv });
    this.url = (await this.command.says(/listening on (http:[^\s,]+),/))[1] as string;
    if (env.WGTUNE_WORKERS === '0') return this;
    await eventually(() => this.http.get('/readyz').expect(200));
    this.device = (await this.list('/v1/devices', Device)).find(({ online }) => online) as Device;
    return this;
  }

  override async remove(): Promise<void> {
    await this.command?.stop();
    await super.remove();
  }
}

/** A service that all the tests of a file or a group share. */
export function sharedService(env?: Environment): Service {
  const service = new Service(env);
  beforeAll(async () => void (await service.start()));
  afterAll(() => service.remove());
  return service;
}

/** A service for the present test alone. */
export function ownService(env?: Environment): Promise<Service> {
  const service = new Service(env);
  onTestFinished(() => service.remove());
  return service.start();
}
