import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { marksOf, type Standing } from '../analysis/marks.js';
import { shortNames } from '../analysis/names.js';
import { leadersOf } from '../analysis/ranking.js';
import type { OkTrial } from '../analysis/trial-log.js';
import type { Config, Trial } from '../api.js';
import { Marks, Note, Panel, Table, Values } from '../components/basics.js';
import { differences, formatConfig, formatTime, plural } from '../format.js';

const LEADERS = 6;
const SHORT_CONFIG_CHARACTERS = 26;
const MAX_DOTS = 150;
/** One stray sample would squeeze the rest into a corner, so the scale ends at this share of them. */
const SHOWN_SHARE = 0.95;

export function Leaders({
  trials,
  standing,
  absence,
}: {
  trials: Trial[];
  standing: Standing;
  absence: string;
}): VNode {
  const leaders = useMemo(() => leadersOf(trials, LEADERS), [trials]);
  const samples = leaders.flatMap(({ samplesMs }) => samplesMs).sort((left, right) => left - right);
  const times = leaders.map(({ timeMs }) => timeMs);
  const least = Math.min(samples[0] ?? Infinity, ...times);
  const most = Math.max(samples[Math.floor((samples.length - 1) * SHOWN_SHARE)] ?? 0, ...times);
  const [first] = leaders;
  const isLong = leaders.some(({ config }) => formatConfig(config).length > SHORT_CONFIG_CHARACTERS);
  const engines = shortNames(
    leaders.map(({ engine }) => engine),
    SHORT_CONFIG_CHARACTERS,
  );
  const shownOf = (trial: Trial): Config =>
    isLong && first && trial !== first && trial.engine === first.engine
      ? differences(trial.config, [first.config])
      : trial.config;
  const place = (ms: number): string => `${2 + 96 * Math.min(1, (ms - least) / (most - least || 1))}%`;
  return (
    <Panel title="Leaders' samples">
      {leaders.length === 0 ? (
        <Note>{absence}</Note>
      ) : (
        <div class="leaders">
          <Table
            headings={[
              isLong ? 'Config, then what differs from it' : 'Config',
              '#Time',
              `${formatTime(least)} to ≥ ${formatTime(most)}`,
            ]}
          >
            {leaders.map((trial) => (
              <tr key={trial.engine + formatConfig(trial.config)}>
                <td class="breaks">
                  {engines.size > 1 && engines.get(trial.engine)} <Values config={shownOf(trial)} />{' '}
                  <Marks marks={marksOf(trial, standing)} />
                </td>
                <td class="number">{formatTime(trial.timeMs)}</td>
                <td class="strip">
                  <Strip trial={trial} place={place} />
                </td>
              </tr>
            ))}
          </Table>
        </div>
      )}
    </Panel>
  );
}

function Strip({ trial: { samplesMs, timeMs }, place }: { trial: OkTrial; place: (ms: number) => string }): VNode {
  const stride = Math.ceil(samplesMs.length / MAX_DOTS);
  const sorted = samplesMs.toSorted((left, right) => left - right);
  const text = `${plural(sorted.length, 'sample')}, from ${formatTime(sorted[0])} to ${formatTime(sorted.at(-1))}`;
  return (
    <svg role="img" aria-label={text} height="26">
      <title>{text}</title>
      {samplesMs
        .filter((_, index) => index % stride === 0)
        .map((ms, index) => (
          <circle key={index} cx={place(ms)} cy={7 + ((index * 5) % 13)} r="2.5" />
        ))}
      <line x1={place(timeMs)} x2={place(timeMs)} y1="2" y2="24" />
    </svg>
  );
}
