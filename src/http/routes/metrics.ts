import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { TrialStatus } from '../../spec/results/trial.js';
import { COUNTERS } from '../../store/counters.js';
import type { Store } from '../../store/store.js';
import type { Routes } from '../services.js';

/** Workers are other processes, so their figures are read from the store at each scrape. */
async function storedMetrics(store: Store): Promise<Registry> {
  const registry = new Registry();
  const registers = [registry];
  const totals = await store.counters.read();
  for (const [key, { help, label }] of Object.entries(COUNTERS)) {
    const counter = new Counter({ name: `wgtune_${key}_total`, help, labelNames: [label], registers });
    // A series that appears only with its first event hides that event from rate().
    if (key === 'trials') for (const { const: status } of TrialStatus.anyOf) counter.inc({ status }, 0);
    for (const total of totals.filter(({ name }) => name === key)) counter.inc({ [label]: total.label }, total.value);
  }
  const { depth, oldestSeconds } = await store.jobs.queue();
  new Gauge({ name: 'wgtune_queue_depth', help: 'Jobs that are queued.', registers }).set(depth);
  new Gauge({ name: 'wgtune_queue_oldest_seconds', help: 'The age of the oldest queued job.', registers }).set(
    oldestSeconds,
  );
  const online = new Gauge({
    name: 'wgtune_device_online',
    help: '1 where a worker holds it.',
    labelNames: ['device'],
    registers,
  });
  for (const device of await store.devices.list()) online.set({ device: device.id }, Number(device.online));
  return registry;
}

export const metricRoutes: Routes = async (app, { store }) => {
  const own = new Registry();
  // Its watch on the event loop wakes the process, so it starts only once somebody scrapes.
  let isCollecting = false;

  app.get(
    '/metrics',
    {
      schema: {
        operationId: 'getMetrics',
        summary: 'Read metrics, for Prometheus',
        tags: ['system'],
        response: {
          200: { description: 'The text format.', content: { 'text/plain': { schema: { type: 'string' } } } },
        },
      },
    },
    async (_request, reply) => {
      if (!isCollecting) collectDefaultMetrics({ register: own, eventLoopMonitoringPrecision: 100 });
      isCollecting = true;
      return reply.type(own.contentType).send(await Registry.merge([await storedMetrics(store), own]).metrics());
    },
  );
};
