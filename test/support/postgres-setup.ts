import type { TestProject } from 'vitest/node';
import { startPostgres } from './postgres.mjs';

/** One server for all the tests of a project. Each takes a database of its own. */
export default async function setup(project: TestProject) {
  const server = await startPostgres();
  project.provide('postgresUrl', server.url);
  return () => server.remove();
}
