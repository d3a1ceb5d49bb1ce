import { call } from './http';

export const shareMatch = (id: string, language: 'tr' | 'en') =>
  call('POST', '/v1/tables/{id}/share', { path: { id }, body: { language } });
export const withdrawShare = (share_id: string) =>
  call('DELETE', '/v1/shared/{share_id}', { path: { share_id } });
export const fetchShares = (cursor?: string) => call('GET', '/v1/me/shares', { query: { cursor } });
export const fetchShared = (share_id: string) =>
  call('GET', '/v1/shared/{share_id}', { path: { share_id } });
