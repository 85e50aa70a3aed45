import { readFileSync } from 'node:fs';
import pg from 'pg';
import { sum } from '../../dist/util/collections.js';
import { childrenOf } from '../../test/chaos/member.mjs';

const MS_PER_TICK = 10;

const TOTALS = `
  select numbackends - 1 as connections, xact_commit + xact_rollback as transactions,
    pg_snapshot_xmax(pg_current_snapshot())::text as commits, pg_current_wal_insert_lsn() - '0/0' as "walBytes"
  from pg_stat_database where datname = current_database()`;

/** Of a process and its descendants, those that have ended included. Linux only. */
export function familyCpuMs(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const [user, system, ...ofEndedChildren] = stat.split(') ').at(-1).split(' ').slice(11, 15).map(Number);
    return (user + system + sum(ofEndedChildren)) * MS_PER_TICK + sum(childrenOf(pid).map(familyCpuMs));
  } catch {
    return 0;
  }
}

async function readTotals({ postgres, databaseUrl }) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const { rows } = await client.query(TOTALS).finally(() => client.end());
  return { ...rows[0], cpuMs: familyCpuMs(postgres.pid), seconds: performance.now() / 1000 };
}

/**
 * What a cluster's PostgreSQL did during `work`, and its connections at the end. `commits` are the transactions that
 * wrote. Each connection reports its `transactions` up to a second late.
 */
export async function databaseLoad(cluster, work) {
  const before = await readTotals(cluster);
  await work();
  const after = await readTotals(cluster);
  const changes = Object.keys(after).map((name) => [name, Number(after[name]) - Number(before[name])]);
  return { ...Object.fromEntries(changes), connections: Number(after.connections) };
}
