import type { QueryOf } from '../../api/http';
import type { InvitesOrder } from '../../api/schema';
import { ask } from './calls';

export type Shelf = NonNullable<QueryOf<'/v1/staff/invites'>['show']>;

export const fetchInvites = (show: Shelf, cursor?: string) =>
  ask('GET', '/v1/staff/invites', { query: { show, cursor } });
export const createInvites = (body: InvitesOrder) =>
  ask('POST', '/v1/staff/invites/batches', { body });
export const revokeInvite = (id: string) =>
  ask('DELETE', '/v1/staff/invites/{id}', { path: { id } });
