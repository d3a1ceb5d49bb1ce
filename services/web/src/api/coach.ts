import { call } from './http';

export const fetchAnalysis = (id: string) =>
  call('GET', '/v1/tables/{id}/analysis', { path: { id } });
