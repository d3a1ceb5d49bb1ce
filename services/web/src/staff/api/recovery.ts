import { ask } from './calls';

export const makeResetLink = (id: string) =>
  ask('POST', '/v1/staff/players/{id}/password-reset', { path: { id } });
export const withdrawResetLink = (id: string) =>
  ask('DELETE', '/v1/staff/players/{id}/password-reset', { path: { id } });
