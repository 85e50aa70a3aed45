import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Static, TSchema } from '@sinclair/typebox';
import supertest from 'supertest';
import { expect } from 'vitest';
import { listOf } from '../../src/http/schemas.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { hasEnded, Job } from '../../src/spec/results/job.js';
import { Trial } from '../../src/spec/results/trial.js';
import { eventually } from './command.js';
import { valid } from './replies.js';

const WAIT_SECONDS = 100;

export interface Finished {
  job: Job;
  trials: Trial[];
}

/** The API on a free port and a store of its own. Whatever is read through it is checked against its schema. */
export abstract class Api {
  url = '';
  /** Set once it has started, where the tests run against PostgreSQL. */
  databaseUrl: string | undefined;
  private folder: string | undefined;

  abstract get log(): string;

  get dataDir(): string {
    this.folder ??= mkdtempSync(join(tmpdir(), 'wgtune-test-'));
    return this.folder;
  }

  get http() {
    return supertest(this.url);
  }

  async remove(): Promise<void> {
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
    expect(hasEnded(job.status), this.log.slice(-2000)).toBe(true);
    const trials = await this.trials(id);
    const failed = trials.filter(({ status }) => status !== 'ok').length;
    expect(job.progress).toMatchObject({ done: trials.length, failed });
    return { job, trials };
  }

  async run(spec: JobSpec | string): Promise<Finished> {
    return this.finish((await this.post(spec)).id);
  }
}
