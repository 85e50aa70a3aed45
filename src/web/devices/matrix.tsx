import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { configKey, configMatrix, type MatrixCell, type MatrixRow, NEGATIVE_COST } from '../../util/config-matrix.js';
import { Marks, Note, Panel, Status, Table, Values } from '../components/basics.js';
import { formatCost, formatMoment, formatTime } from '../format.js';
import { jobLink } from '../state/route.js';
import type { Column } from './columns.js';

function Config({ row }: { row?: Pick<MatrixRow, 'engine' | 'config'> }): VNode {
  return row ? (
    <>
      {row.engine} <Values config={row.config} />
    </>
  ) : (
    <span class="muted">No trial is ok.</span>
  );
}

function Cell({ cell, column, isWinner }: { cell: MatrixCell | null; column: Column; isWinner: boolean }): VNode {
  if (!cell) return <span class="muted">{column.job.trialsClearedAt ? 'not tried, or not kept' : 'not tried'}</span>;
  if (cell.status !== 'ok') return <Status status={cell.status} />;
  return (
    <>
      {formatTime(cell.timeMs)}
      <div class="muted">{isWinner ? <Marks marks={['winner']} /> : formatCost(cell.cost)}</div>
    </>
  );
}

export function Matrix({ columns }: { columns: Column[] }): VNode {
  const { rows, common } = useMemo(() => configMatrix(columns), [columns]);
  return (
    <>
      <section class="panel verdict" aria-label="The best single config">
        {common ? (
          <>
            <b>The best single config</b> is <Config row={common} />
            {!common.audited && ' It has not been audited, which “wgtune tune --all-devices” does.'}
            {columns.some(({ winner }) => !winner) && ' This leaves out the devices on which no trial is ok.'}
          </>
        ) : (
          <b>No config is known to be ok on every device.</b>
        )}
      </section>
      <Panel title="What it costs each device">
        <Table headings={['Device', '#Cost', '#Single config', '#Its best', 'Its winner']}>
          {columns.map(({ job, winner }, index) => (
            <tr key={job.id}>
              <td class="name">
                <a href={jobLink(job.id)}>{job.device?.name}</a>
                <div class="muted">
                  {job.device?.software && 'software, '}
                  {formatMoment(job.createdAt)}
                </div>
              </td>
              <td class="number">{formatCost(common?.cells[index]?.cost)}</td>
              <td class="number">{formatTime(common?.cells[index]?.timeMs)}</td>
              <td class="number">{formatTime(winner?.timeMs)}</td>
              <td>
                <Config row={winner} />
              </td>
            </tr>
          ))}
        </Table>
      </Panel>
      <Panel title="Configs by devices">
        <div class="matrix">
          <Table headings={['Config', ...columns.map(({ job }) => `#${job.device?.name}`)]}>
            {rows.map((row) => (
              <tr key={configKey(row)}>
                <td>
                  <Config row={row} /> <Marks marks={row === common ? ['best single'] : []} />
                </td>
                {columns.map((column, index) => (
                  <td key={column.job.id} class="number">
                    <Cell
                      cell={row.cells[index] ?? null}
                      column={column}
                      isWinner={column.winner !== undefined && configKey(column.winner) === configKey(row)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </Table>
        </div>
        <Note>
          A cost is the time that a config takes beyond that device's winner. The best single config has the highest
          mean share of the winners' speeds, among those that were tried and ok on every device.
          {rows.some(({ cells }) => cells.some((cell) => (cell?.cost ?? 0) < 0)) && ` ${NEGATIVE_COST}`}
        </Note>
      </Panel>
    </>
  );
}
