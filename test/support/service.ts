import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Static, TSchema } from '@sinclair/typebox';
import supertest from 'supertest';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { listOf } from '../../src/http/schemas.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { Device } from '../../src/spec/results/device.js';
import { hasEnded, Job } from '../../src/spec/results/job.js';
import { Trial } from '../../src/spec/results/trial.js';
import { Command, type Environment, eventually } from './command.js';
import { newDatabase } from './database.js';
import { valid } from './replies.js';

const WAIT_SECONDS = 100;

export interface Finished {
  job: Job;
  trials: Trial[];
}

/** `wgtune serve` on a free port and a store of its own. Whatever is read through it is checked against its schema. */
export class Service {
  url = '';
  command!: Command;
  /** Unset where it was started without workers. */
  device!: Device;
  /** Set once it has started, where the tests run against PostgreSQL. */
  databaseUrl: string | undefined;
  private folder: string | undefined;

  constructor(private readonly env: Environment = {}) {}

  get dataDir(): string {
    this.folder ??= mkdtempSync(join(tmpdir(), 'wgtune-test-'));
    return this.folder;
  }

  /** What another process needs to share its store. */
  get storeEnv() {
    return { WGTUNE_DATA_DIR: this.dataDir, WGTUNE_DATABASE_URL: this.databaseUrl ?? '' };
  }

  get http() {
    return supertest(this.url);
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

  async remove(): Promise<void> {
    await this.command?.stop();
    await rm(this.dataDir, { recursive: true, force: true });
  }

  async get<T extends TSchema>(path: string, schema: T): Promise<Static<T>> {
    const response = await this.http.get(path);
    expect(response.status, response.text).toBe(200);
    return valid(schema, response.body);
  }

  /** Every page of a list. */
  async list<T extends TSchema>(path: string, item: T): Promise<Static<T>[]> {
    const url = new URL(path, this.url);
    const items: Static<T>[] = [];
    for (;;) {
      const page = await this.get(url.pathname + url.search, listOf(item, 'A page.'));
      expect(page.items.length).toBeLessThanOrEqual(Number(url.searchParams.get('limit') ?? 100));
      items.push(...page.items);
      if (page.nextCursor === null) return items;
      url.searchParams.set('cursor', page.nextCursor);
    }
  }

  /** A string is sent as it is. */
  send(body: object | string) {
    return this.http.post('/v1/jobs').type('json').send(body);
  }

  async post(spec: JobSpec | string): Promise<Job> {
    const response = await this.send(spec);
    expect(response.status, response.text).toBe(202);
    return valid(Job, response.body);
  }

  job(id: string): Promise<Job> {
    return this.get(`/v1/jobs/${id}`, Job);
  }

  trials(id: string): Promise<Trial[]> {
    return this.list(`/v1/jobs/${id}/trials`, Trial);
  }

  async cancel(id: string): Promise<Job> {
    return valid(Job, (await this.http.post(`/v1/jobs/${id}/cancel`).expect(200)).body);
  }

  /** Waits until a job is running with this many trials stored, and gives those. */
  async reach(id: string, done: number): Promise<Trial[]> {
    await eventually(async () => {
      const { status, progress } = await this.job(id);
      expect(status).not.toBe('queued');
      expect(progress.done).toBeGreaterThanOrEqual(done);
    });
    const trials = await this.trials(id);
    expect((await this.job(id)).status).toBe('running');
    return trials;
  }

  async finish(id: string): Promise<Finished> {
    const job = await this.get(`/v1/jobs/${id}?wait=${WAIT_SECONDS}`, Job);
    expect(hasEnded(job.status), this.command.stderr.slice(-2000)).toBe(true);
    const trials = await this.trials(id);
    const failed = trials.filter(({ status }) => status !== 'ok').length;
    expect(job.progress).toMatchObject({ done: trials.length, failed });
    return { job, trials };
  }

  async run(spec: JobSpec | string): Promise<Finished> {
    return this.finish((await this.post(spec)).id);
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
