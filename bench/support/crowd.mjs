// What the other workers of a large fleet cost those that really run, apart from their own queries.
import pg from 'pg';
import { FleetSignals } from '../../dist/queue/fleet-signals.js';
import { range } from '../../dist/util/collections.js';
import { replayedJob } from './recorded-times.mjs';

const COPY_DEVICES = `
  insert into devices (id, info, holder, lease_until)
  select 'crowd-' || n, replace(info, id, 'crowd-' || n), 'elsewhere', lease_until + 86400000
  from generate_series(1, $1) n, (select * from devices limit 1) model`;
const START_JOBS = `
  update jobs set status = 'running', attempt = 1, device_id = device_request, device_name = $1
  where device_request like 'crowd-%'`;

/** Stores `count` more online devices of the same model, each with a running job. */
export async function addBusyDevices({ client, databaseUrl }, count) {
  const [{ name }] = await client.list('/v1/devices');
  for (const index of range(count))
    await client.post({ ...replayedJob(`crowd-${index}`, 1), device: `crowd-${index + 1}` });
  const database = new pg.Client(databaseUrl);
  await database.connect();
  try {
    await database.query(COPY_DEVICES, [count]);
    await database.query(START_JOBS, [name]);
    await database.query('analyze');
  } finally {
    await database.end();
  }
}

/** Runs `work` while `count` more hosts listen for signals, as `wgtune worker` does. */
export async function withListeners({ databaseUrl }, count, work) {
  const listeners = range(count).map(() => new FleetSignals(databaseUrl, ['queue']));
  try {
    return await work();
  } finally {
    await Promise.all(listeners.map((listener) => listener.close()));
  }
}
