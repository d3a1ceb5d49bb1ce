import { call } from './http';

export const MAX_DISPUTE_LENGTH = 2000;

/** The newest ones. */
export const fetchDisputes = async () => (await call('GET', '/v1/disputes')).disputes;
export const openDispute = (table_id: string, text: string) =>
  call('POST', '/v1/disputes', { body: { table_id, text } });
