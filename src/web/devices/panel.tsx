import type { VNode } from 'preact';
import type { Device, Job } from '../api.js';
import { Note, Panel, Status, Table } from '../components/basics.js';
import { Invitations } from './invitations.js';

interface Props {
  devices?: Device[];
  running: Job[];
  /** False while the service does not answer. */
  isCurrent: boolean;
}

export function DevicesPanel({ devices, running, isCurrent }: Props): VNode {
  const statusOf = ({ id, online }: Device): string => {
    if (!isCurrent) return 'unknown';
    if (!online) return 'offline';
    return running.some(({ device }) => device?.id === id) ? 'busy' : 'online';
  };
  return (
    <Panel title="Devices">
      {devices?.length === 0 && <Note>No worker has held a device yet.</Note>}
      {devices && devices.length > 0 && (
        <Table headings={['Device', 'Kind', 'Status']}>
          {devices.map((device) => (
            <tr key={device.id}>
              <td class="breaks">
                {device.name}
                <div class="muted">{device.driver}</div>
                {devices.some(({ id, name }) => name === device.name && id !== device.id) && (
                  <div class="muted">{device.id}</div>
                )}
              </td>
              <td>
                {device.software ? 'software' : 'GPU'}
                <div class="muted">
                  {device.browser
                    ? `${device.browser.name} ${device.browser.version}`
                    : device.runtime === 'dawn'
                      ? 'Dawn'
                      : 'a browser'}
                </div>
              </td>
              <td>
                <Status status={statusOf(device)} />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Invitations devices={devices} />
    </Panel>
  );
}
