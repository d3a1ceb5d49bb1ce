import type { QueryOf } from '../../api/http';
import { ask } from './calls';

export type PlayerGroup = NonNullable<QueryOf<'/v1/staff/accounts'>['group']>;

export const fetchPlayers = (query: string, group: PlayerGroup, cursor?: string) =>
  ask('GET', '/v1/staff/accounts', { query: { query, group, cursor } });
