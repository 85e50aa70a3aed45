import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { marksOf, type Standing } from '../analysis/marks.js';
import type { Trial } from '../api.js';
import { Marks, Status, Values } from '../components/basics.js';
import { formatEstimate, formatRatio, plural } from '../format.js';
import { jobLink } from '../state/route.js';
import { OffendingLine } from './failures.js';
import { notesOn } from './trial-columns.js';

/** All that a row has no room for. */
export function TrialDetails({
  trial,
  standing,
  reveals,
}: {
  trial: Trial;
  standing: Standing;
  reveals: boolean;
}): VNode {
  const { engine, config, status, timeMs, samplesMs, slowdown, reusedFrom, error } = trial;
  const element = useRef<HTMLElement>(null);
  useEffect(() => void (reveals && element.current?.scrollIntoView({ block: 'nearest' })), []);
  return (
    <section ref={element} class="trial-details" aria-label="The chosen trial">
      <p>
        <b>{engine}</b> <Values config={config} /> <Marks marks={marksOf(trial, standing)} />
      </p>
      <p class="facts">
        <Status status={status} />
        {timeMs !== undefined && <span>{formatEstimate({ ...trial, timeMs })}</span>}
        <span>{[plural(samplesMs.length, 'sample'), ...notesOn(trial)].join(', ')}</span>
        {reusedFrom && <a href={jobLink(reusedFrom)}>The job that ran it</a>}
        {slowdown && (
          <span>Slowdown {formatRatio(slowdown)}: beside it, a fixed kernel took so many times its usual time.</span>
        )}
      </p>
      {error && <p class="message">{error.message}</p>}
      {error && <OffendingLine error={error} />}
    </section>
  );
}
