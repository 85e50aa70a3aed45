import { type Static, Type } from '@sinclair/typebox';
import { Closed } from '../schema.js';

const DAY_SECONDS = 24 * 3600;
export const INVITATION_SECONDS = { initial: DAY_SECONDS, most: 366 * DAY_SECONDS };
export const DEFAULT_GUEST_NAME = 'guest';
/** Leaves room for the rest of the device's name, which a job's `device` must be able to hold. */
export const GUEST_NAME_CHARACTERS = 100;

export const InvitationRequest = Closed({
  name: Type.Optional(
    Type.String({
      minLength: 1,
      maxLength: GUEST_NAME_CHARACTERS,
      description: `The start of the device's name, by which jobs ask for it. Default: "${DEFAULT_GUEST_NAME}".`,
    }),
  ),
  autoStart: Type.Optional(Type.Boolean({ description: 'Default false: the page waits for a click.' })),
  expiresInSeconds: Type.Optional(
    Type.Number({
      exclusiveMinimum: 0,
      maximum: INVITATION_SECONDS.most,
      description: 'Default: WGTUNE_INVITATION_SECONDS, or else a day.',
    }),
  ),
});
export type InvitationRequest = Static<typeof InvitationRequest>;

export const Invitation = Closed({
  id: Type.String(),
  name: Type.String(),
  autoStart: Type.Boolean(),
  createdAt: Type.String({ format: 'date-time' }),
  expiresAt: Type.String({ format: 'date-time' }),
  deviceId: Type.Optional(Type.String({ description: 'The device that last opened its link.' })),
});
export type Invitation = Static<typeof Invitation>;

export const NewInvitation = Closed({
  ...Invitation.properties,
  url: Type.String({ description: 'The link. It holds a secret that is not stored, so no other reply has it.' }),
});
export type NewInvitation = Static<typeof NewInvitation>;
