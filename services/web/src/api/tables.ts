import { call } from './http';

export const fetchTable = (id: string) => call('GET', '/v1/tables/{id}', { path: { id } });
export const pledgeSeed = (id: string, seed_hash: string) =>
  call('POST', '/v1/tables/{id}/ready', { path: { id }, body: { seed_hash } });
export const revealSeed = (id: string, client_seed: string) =>
  call('POST', '/v1/tables/{id}/ready', { path: { id }, body: { client_seed } });
export const leaveTable = (id: string) => call('POST', '/v1/tables/{id}/leave', { path: { id } });
export const endPractice = (id: string) =>
  call('POST', '/v1/tables/{id}/end-practice', { path: { id } });
export const fetchRecord = (id: string) => call('GET', '/v1/tables/{id}/record', { path: { id } });
