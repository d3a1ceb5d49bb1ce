import { call, type QueryOf } from './http';
import type { BoardPage } from './league';
import type { EntryChoice } from './schema';

export type Shelf = Exclude<QueryOf<'/v1/tournaments'>['show'], 'invited' | undefined>;

export const fetchTournaments = (show: Shelf, cursor?: string) =>
  call('GET', '/v1/tournaments', { query: { show, cursor } });
export const enter = (id: string, body?: EntryChoice) =>
  call('POST', '/v1/tournaments/{id}/entry', { path: { id }, body });
export const withdraw = (id: string) =>
  call('DELETE', '/v1/tournaments/{id}/entry', { path: { id } });
export const checkIn = (id: string) =>
  call('POST', '/v1/tournaments/{id}/check-in', { path: { id } });
export const announceAbsence = (id: string, round: number) =>
  call('POST', '/v1/tournaments/{id}/absences', { path: { id }, body: { round } });
export const fetchPlaces = (id: string, query: BoardPage) =>
  call('GET', '/v1/tournaments/{id}/places', { path: { id }, query });
