import type { QueryOf } from '../../api/http';
import type { TournamentOrder } from '../../api/schema';
import { ask } from './calls';

export type Shelf = NonNullable<QueryOf<'/v1/staff/tournaments'>['show']>;

export async function fetchTournaments(show: Shelf, cursor?: string) {
  const { tournaments, next } = await ask('GET', '/v1/staff/tournaments', {
    query: { show, cursor },
  });
  return { items: tournaments, next };
}

export const createTournament = (key: string, terms: Omit<TournamentOrder, 'key'>) =>
  ask('POST', '/v1/staff/tournaments', { body: { key, ...terms } });
export const cancelTournament = (id: string) =>
  ask('POST', '/v1/staff/tournaments/{id}/cancellation', { path: { id } });

export const fetchInvitees = (id: string) =>
  ask('GET', '/v1/staff/tournaments/{id}/invitations', { path: { id } });
export const invite = (id: string, usernames: string[]) =>
  ask('POST', '/v1/staff/tournaments/{id}/invitations', { path: { id }, body: { usernames } });
export const uninvite = (id: string, invitation_id: string) =>
  ask('DELETE', '/v1/staff/tournaments/{id}/invitations/{invitation_id}', {
    path: { id, invitation_id },
  });
export const renewLink = (id: string) =>
  ask('POST', '/v1/staff/tournaments/{id}/link', { path: { id } });
export const endLink = (id: string) =>
  ask('DELETE', '/v1/staff/tournaments/{id}/link', { path: { id } });
