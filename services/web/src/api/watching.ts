import { call } from './http';

export const fetchWatchedTable = (table_id: string) =>
  call('GET', '/v1/watch/{table_id}', { path: { table_id } });
export const allowOnlookers = (code: string, allow: boolean) =>
  call('POST', '/v1/rooms/{code}/onlookers', { path: { code }, body: { allow } });
