import type { FastifyRequest } from 'fastify';
import { shapeChecker } from '../../spec/check-shape.js';
import { InvalidJob, invalid } from '../../spec/invalid.js';
import {
  DEFAULT_GUEST_NAME,
  INVITATION_SECONDS,
  InvitationRequest,
  type NewInvitation,
} from '../../spec/results/invitation.js';
import type { InvitationStore, InvitationTerms } from '../../store/invitations.js';
import { quote } from '../../util/suggest.js';
import { HttpError } from '../problem.js';

const faultsOfRequest = shapeChecker(InvitationRequest);

export function termsOf(document: unknown, defaultSeconds = INVITATION_SECONDS.initial): InvitationTerms {
  const faults = faultsOfRequest(document);
  if (faults.length > 0) throw new InvalidJob(faults);
  const { name = DEFAULT_GUEST_NAME, autoStart = false, expiresInSeconds } = document as InvitationRequest;
  if (name.trim() === '' || /[\p{Cc}\p{Cs}]/u.test(name))
    throw invalid('/name', 'A name must be one line of text, with no control characters.');
  return {
    name: name.trim(),
    autoStart,
    seconds: expiresInSeconds ?? Math.min(defaultSeconds, INVITATION_SECONDS.most),
  };
}

/** The secret is in the link's fragment, which a browser sends to no server or proxy. */
export async function invite(store: InvitationStore, terms: InvitationTerms, baseUrl: string): Promise<NewInvitation> {
  const { secret, ...invitation } = await store.create(terms);
  return { ...invitation, url: `${baseUrl.replace(/\/+$/, '')}/join/#${secret}${terms.autoStart ? '&autoStart' : ''}` };
}

/** The service's address as the caller knows it. A proxy's headers need no trust: only that caller sees the result. */
export function baseUrlOf({ headers, protocol, host }: FastifyRequest): string {
  const forwarded = (name: string): string => String(headers[`x-forwarded-${name}`] ?? '').replace(/\s*,.*/s, '');
  const address = `${forwarded('proto') || protocol}://${forwarded('host') || host}${forwarded('prefix')}`;
  if (/^https?:\/\/[^?#@]+$/i.test(address) && URL.canParse(address)) return new URL(address).href;
  throw new HttpError(400, `No link can be made from the address ${quote(address)}. Set WGTUNE_PUBLIC_URL.`);
}
