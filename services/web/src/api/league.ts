import { call, type QueryOf } from './http';

/** Which page of a board: with neither `cursor` nor `around`, the top. */
export type BoardPage = QueryOf<'/v1/leaderboard'>;

// A whole group on one page, so that both those who go up and those who go down are in view.
const GROUP_ROWS = 50;

export const fetchMatch = (id: string) => call('GET', '/v1/matches/{id}', { path: { id } });
export const fetchMatches = (cursor?: string) => call('GET', '/v1/matches', { query: { cursor } });
export const fetchGroup = (page: BoardPage) =>
  call('GET', '/v1/league/board', { query: { ...page, limit: GROUP_ROWS } });
export const fetchLeaderboard = (query: BoardPage) => call('GET', '/v1/leaderboard', { query });
