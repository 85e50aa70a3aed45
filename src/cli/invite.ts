import { toString as drawQrCode } from 'qrcode';
import { isLoopback } from '../http/access.js';
import type { InvitationRequest, NewInvitation } from '../spec/results/invitation.js';
import { quote } from '../util/suggest.js';
import { clientFor } from './connect.js';
import { oneLine, printJson, say } from './terminal.js';

interface Flags {
  url?: string;
  autoStart?: boolean;
  expires?: string;
  json?: boolean;
}

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 24 * 3600 };
const FOR_OTHER_DEVICES =
  'For another device, serve HTTPS with WGTUNE_TLS_CERT and WGTUNE_TLS_KEY: see docs/browsers.md.';

export async function invite(name: string | undefined, flags: Flags): Promise<void> {
  const url = flags.url || process.env.WGTUNE_URL;
  const request = { name, autoStart: flags.autoStart, expiresInSeconds: secondsOf(flags.expires) };
  const invitation = await (url ? clientFor(url).invite(request) : inviteOnStore(request));
  if (flags.json) printJson(invitation);
  else {
    console.log(`${oneLine(invitation.url)}\n`);
    console.log(await drawQrCode(invitation.url, process.stdout.isTTY ? { type: 'terminal', small: true } : {}));
    const until = `${invitation.expiresAt.slice(0, 16).replace('T', ' ')} UTC`;
    say(
      `Whoever opens it before ${until} becomes a device. Use it with: wgtune tune --device ${quote(invitation.name)}`,
    );
  }
  const { hostname, protocol } = new URL(invitation.url);
  if (isLoopback(hostname)) say(`This link works only on this machine. ${FOR_OTHER_DEVICES}`);
  else if (protocol === 'http:') say(`Browsers give no WebGPU to this link, as it is plain HTTP. ${FOR_OTHER_DEVICES}`);
}

function secondsOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*([smhd])$/.exec(text.trim().toLowerCase()) ?? [];
  if (Number(amount) > 0) return Number(amount) * (UNIT_SECONDS[unit] as number);
  throw new Error(`--expires: ${quote(text)} is not a time such as 90s, 30m, 12h or 7d.`);
}

/** It needs no key, since whoever can write the store can do all that a key allows. */
async function inviteOnStore(request: InvitationRequest): Promise<NewInvitation> {
  const [{ readSettings }, { notedAddress }, { baseUrlFor }, { openStore }, guests] = await Promise.all([
    import('../service/settings.js'),
    import('../service/address-note.js'),
    import('../service/base-url.js'),
    import('../store/store.js'),
    import('../http/guests/invite.js'),
  ]);
  const settings = readSettings();
  const running = await notedAddress(settings);
  const terms = guests.termsOf(request, running?.invitationSeconds ?? settings.WGTUNE_INVITATION_SECONDS);
  const baseUrl = settings.WGTUNE_PUBLIC_URL ?? running?.baseUrl ?? baseUrlFor(settings, settings.PORT);
  if (!running && !settings.WGTUNE_DATABASE_URL)
    say(`No service runs on ${settings.WGTUNE_DATA_DIR}. Start "wgtune serve" before opening the link, or give --url.`);
  const store = await openStore(settings.WGTUNE_DATA_DIR, 'api', settings.WGTUNE_DATABASE_URL);
  return guests.invite(store.invitations, terms, baseUrl).finally(store.close);
}
