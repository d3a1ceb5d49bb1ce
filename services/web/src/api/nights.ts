import { call } from './http';
import type { LeagueNightOrder, WhomToInvite } from './schema';

export const holdNight = (body: LeagueNightOrder) => call('POST', '/v1/tournaments', { body });
export const startNight = (id: string, call_only: boolean) =>
  call('POST', '/v1/tournaments/{id}/start', { path: { id }, body: { call_only } });
export const cancelNight = (id: string) =>
  call('POST', '/v1/tournaments/{id}/cancellation', { path: { id } });

export const invite = (id: string, body: WhomToInvite) =>
  call('POST', '/v1/tournaments/{id}/invitations', { path: { id }, body });
export const uninvite = (id: string, invitation_id: string) =>
  call('DELETE', '/v1/tournaments/{id}/invitations/{invitation_id}', {
    path: { id, invitation_id },
  });
export const renewLink = (id: string) =>
  call('POST', '/v1/tournaments/{id}/link', { path: { id } });
export const endLink = (id: string) =>
  call('DELETE', '/v1/tournaments/{id}/link', { path: { id } });

export const followLink = (id: string, link_code: string) =>
  call('POST', '/v1/tournaments/{id}/invitation', { path: { id }, body: { link_code } });
export const decline = (id: string) =>
  call('DELETE', '/v1/tournaments/{id}/invitation', { path: { id } });
