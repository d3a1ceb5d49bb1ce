import { call } from './http';
import type { Seed } from './schema';
import { overSocket } from './table-socket';

export const fetchTable = (id: string) => call('GET', '/v1/tables/{id}', { path: { id } });
export const sendSeed = (id: string, body: Seed): Promise<unknown> =>
  overSocket(id, { type: 'ready', ...body }, () =>
    call('POST', '/v1/tables/{id}/ready', { path: { id }, body }),
  );
export const leaveTable = (id: string) => call('POST', '/v1/tables/{id}/leave', { path: { id } });
export const endPractice = (id: string) =>
  call('POST', '/v1/tables/{id}/end-practice', { path: { id } });
export const fetchRecord = (id: string) =>
  overSocket(id, { type: 'get', route: 'record' }, () =>
    call('GET', '/v1/tables/{id}/record', { path: { id } }),
  );
