import { call } from './http';

export const MAX_DISPUTE_LENGTH = 2000;

/** The newest ones, or the one about a table. */
export const fetchDisputes = async (table_id?: string) =>
  (await call('GET', '/v1/disputes', { query: { table_id } })).disputes;
export const openDispute = (table_id: string, text: string) =>
  call('POST', '/v1/disputes', { body: { table_id, text } });
