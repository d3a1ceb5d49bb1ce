import { call } from './http';
import type { Addressee } from './schema';

export const befriend = (body: Addressee) => call('POST', '/v1/friends/requests', { body });
export const acceptRequest = (request_id: string) =>
  call('POST', '/v1/friends/requests/{request_id}/accept', { path: { request_id } });
export const dismissRequest = (request_id: string) =>
  call('DELETE', '/v1/friends/requests/{request_id}', { path: { request_id } });
export const unfriend = (friend_id: string) =>
  call('DELETE', '/v1/friends/{friend_id}', { path: { friend_id } });

export const invite = (code: string, friend_id: string) =>
  call('POST', '/v1/rooms/{code}/invitations', { path: { code }, body: { friend_id } });
export const dismissInvitation = (code: string) =>
  call('DELETE', '/v1/invitations/{code}', { path: { code } });

export const fetchBlocks = async () => (await call('GET', '/v1/blocks')).blocks;
export const unblock = (block_id: string) =>
  call('DELETE', '/v1/blocks/{block_id}', { path: { block_id } });
