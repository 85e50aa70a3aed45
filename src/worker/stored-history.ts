import type { Trial } from '../spec/results/trial.js';
import { trialsOf } from '../store/results/right-trials.js';
import type { Store } from '../store/store.js';
import { type History, NO_HISTORY } from '../tuner/history.js';

const PAGE = 1000;

/** What the store knows of other jobs than this one. */
export function storedHistory({ jobs, trials, winners, devices }: Store, jobId: string): History {
  return {
    earlierAttempt: NO_HISTORY.earlierAttempt,
    reusableTrial: (reuseKey) => trials.reusable(reuseKey, jobId),
    async sameSearch(searchKey) {
      const winner = await winners.ofSameSearch(searchKey);
      if (!winner) return undefined;
      const configs: Pick<Trial, 'engine' | 'config'>[] = [];
      let cursor: string | undefined;
      do {
        const page = await trials.list(trialsOf(winner), 'order', { limit: PAGE, cursor });
        // The baseline that won a vote goes before the one that lost it, so that neither need be measured again.
        for (const { engine, config, error } of page.items)
          configs.push(...(error?.outvotedBy ? [error.outvotedBy] : []), { engine, config });
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      // Asked after the reading, in case a clearing began meanwhile.
      return { budget: winner.budget, configs, isWhole: await jobs.hasAllTrials(winner.jobId) };
    },
    nearestWinners: ({ problem, ...subject }, deviceName, count) =>
      winners.nearest(subject, problem, [deviceName], count),
    async trialsOf(winner, which, limit) {
      const filter = trialsOf(winner);
      const page =
        which === 'fastest'
          ? await trials.list(filter, 'time', { limit })
          : await trials.list({ ...filter, status: 'ok' }, 'order', { limit });
      return page.items;
    },
    deviceNames: async () => (await devices.list()).map(({ name }) => name),
  };
}
