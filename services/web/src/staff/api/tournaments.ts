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
