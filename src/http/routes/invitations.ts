import { Type } from '@sinclair/typebox';
import { invitationTopic } from '../../queue/signals.js';
import { InvitationRequest, NewInvitation } from '../../spec/results/invitation.js';
import { Closed } from '../../spec/schema.js';
import { pageOfList } from '../../store/page.js';
import { quote } from '../../util/suggest.js';
import { baseUrlOf, invite, termsOf } from '../guests/invite.js';
import { HttpError } from '../problem.js';
import { BAD_QUERY, listOf, pageOf, paging, problem, ref } from '../schemas.js';
import type { Routes } from '../services.js';

export const invitationRoutes: Routes = async (app, { store, signals, publicUrl, invitationSeconds, guestHosts }) => {
  const tags = ['system'];

  app.post(
    '/v1/invitations',
    {
      schema: {
        operationId: 'createInvitation',
        summary: 'Make a link by which a browser becomes a device',
        tags,
        body: InvitationRequest,
        response: { 201: { ...NewInvitation, description: 'Made.' }, 400: problem('A field is wrong.') },
      },
    },
    async (request, reply) => {
      const terms = termsOf(request.body ?? {}, invitationSeconds);
      const invitation = await invite(store.invitations, terms, publicUrl ?? baseUrlOf(request));
      guestHosts?.expectGuest();
      return reply.code(201).header('cache-control', 'no-store').send(invitation);
    },
  );

  app.get(
    '/v1/invitations',
    {
      schema: {
        operationId: 'listInvitations',
        summary: 'List invitations',
        tags,
        querystring: Closed(paging),
        response: { 200: listOf(ref('Invitation'), 'Those that have not ended, oldest first.'), ...BAD_QUERY },
      },
    },
    async ({ query }) => pageOfList(await store.invitations.list(), pageOf(query)),
  );

  app.delete(
    '/v1/invitations/:id',
    {
      schema: {
        operationId: 'deleteInvitation',
        summary: 'Withdraw an invitation, and disconnect its guest',
        tags,
        params: Closed({ id: Type.String() }),
        response: { 204: Type.Null({ description: 'Withdrawn.' }), 404: problem('There is no such invitation.') },
      },
    },
    async ({ params: { id } }, reply) => {
      if (id.includes('\0') || !(await store.invitations.withdraw(id)))
        throw new HttpError(404, `There is no invitation ${quote(id)}.`);
      signals.publish(invitationTopic(id));
      return reply.code(204).send(null);
    },
  );
};
