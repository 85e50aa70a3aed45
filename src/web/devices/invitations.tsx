import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, type Device, type Invitation, isUnanswered, type NewInvitation, statusOf } from '../api.js';
import { Alert, Note } from '../components/basics.js';
import { CopyButton } from '../components/take-away.js';
import { formatMoment } from '../format.js';
import { Cell, useCell } from '../state/cell.js';
import { useModule } from '../state/use-module.js';
import { useRead } from '../state/use-read.js';

const POLL_MS = 2000;
const NAME_CHARACTERS = 100;

/** The service gives a link only once. It holds a secret, so it is kept in memory alone. */
const links = new Cell(new Map<string, string>());

export function Invitations({ devices = [] }: { devices?: Device[] }): VNode {
  const [name, setName] = useState('');
  const [changes, setChanges] = useState(0);
  const [failure, setFailure] = useState<string>();
  const [isSending, setSending] = useState(false);
  const urls = useCell(links);
  const { value: invitations, error } = useRead(String(changes), api.invitations, () => POLL_MS);
  const change = async (what: string, send: () => Promise<void>): Promise<void> => {
    if (isSending) return;
    setSending(true);
    setFailure(undefined);
    await send().catch((cause: Error) =>
      setFailure(`The invitation ${isUnanswered(cause) ? 'may not have been' : 'was not'} ${what}. ${cause.message}`),
    );
    setSending(false);
    setChanges((count) => count + 1);
  };
  const add = (event: Event): void => {
    event.preventDefault();
    void change('made', async () => {
      const { id, url }: NewInvitation = await api.invite(name.trim() || undefined);
      links.set(new Map(links.value).set(id, url));
      setName('');
    });
  };
  const withdraw = (id: string): Promise<void> =>
    change('withdrawn', () =>
      api.withdraw(id).catch((cause) => (statusOf(cause) === 404 ? undefined : Promise.reject(cause))),
    );
  return (
    <>
      <form class="tools bar ruled" onSubmit={add}>
        <input
          aria-label="What to call the new device"
          placeholder="A name, such as phone"
          maxLength={NAME_CHARACTERS}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit" aria-disabled={isSending}>
          Add a device
        </button>
      </form>
      {(failure || error) && <Alert>{failure ?? error?.message}</Alert>}
      <ul aria-label="Invitations">
        {invitations?.toReversed().map((invitation) => (
          <Card
            key={invitation.id}
            invitation={invitation}
            url={urls.get(invitation.id)}
            device={devices.find(({ id }) => id === invitation.deviceId)}
            onWithdraw={() => withdraw(invitation.id)}
          />
        ))}
      </ul>
    </>
  );
}

interface CardProps {
  invitation: Invitation;
  url?: string;
  device?: Device;
  onWithdraw: () => void;
}

function Card({ invitation: { name, expiresAt, deviceId }, url, device, onWithdraw }: CardProps): VNode {
  return (
    <li class="invitation ruled">
      <p class="facts">
        <span>
          Invitation for <b>{name}</b>, until {formatMoment(expiresAt)}.{' '}
          {deviceId ? `Joined${device ? ` as ${device.name}` : ''}.` : 'No device has joined by it.'}
        </span>
        <span class="tools">
          {url && <CopyButton label="Copy link" text={url} />}
          <button type="button" onClick={onWithdraw}>
            Withdraw
          </button>
        </span>
      </p>
      {url ? <Link url={url} name={name} /> : <Note>Its link was shown only where it was made.</Note>}
    </li>
  );
}

function obstacleTo({ hostname, protocol }: URL): string | undefined {
  if (/^(?:localhost|127\.[\d.]+|\[::1\])$/.test(hostname))
    return "Only this machine can open this address. For a phone, serve HTTPS at an address on the phone's network.";
  return protocol === 'http:' ? 'Browsers offer WebGPU only over HTTPS, and this address is plain HTTP.' : undefined;
}

function Link({ url, name }: { url: string; name: string }): VNode {
  const { value: qr, error } = useModule(() => import('./qr-code.js'));
  const obstacle = obstacleTo(new URL(url));
  return (
    <div class="link">
      {qr ? <qr.QrCode text={url} /> : error?.message}
      <div class="stack">
        <a class="breaks" href={url} target="_blank" rel="noreferrer">
          {url}
        </a>
        <p class="muted">
          Open it on the device. That device then takes the jobs that have <code>"device": {JSON.stringify(name)}</code>
          . A reload of this page forgets the link.
        </p>
        {obstacle && <p class="notice">{obstacle}</p>}
      </div>
    </div>
  );
}
