import type { QueryOf } from '../../api/http';
import type { MemberChange, Role } from '../../api/schema';
import { ask, download } from './calls';

export const ROLES: Role[] = ['support', 'moderator', 'admin'];

export type TrailFilter = Required<QueryOf<'/v1/staff/trail.csv'>>;

export const signIn = (username: string, password: string, code: string) =>
  ask('POST', '/v1/staff/sessions', { body: { username, password, code } });
export const signOut = () => ask('DELETE', '/v1/staff/sessions/current');
export const fetchMe = () => ask('GET', '/v1/staff/me');
export const changePassword = (current_password: string, new_password: string) =>
  ask('PUT', '/v1/staff/me/password', { body: { current_password, new_password } });
export const beginSecondFactor = (password: string) =>
  ask('POST', '/v1/staff/me/second-factor', { body: { password } });
export const confirmSecondFactor = (code: string) =>
  ask('PUT', '/v1/staff/me/second-factor', { body: { code } });
export const removeSecondFactor = (password: string, code: string) =>
  ask('POST', '/v1/staff/me/second-factor/removal', { body: { password, code } });
export const requireSecondFactor = (for_all: boolean) =>
  ask('PUT', '/v1/staff/second-factor-policy', { body: { for_all } });
export const fetchMembers = () => ask('GET', '/v1/staff/members');
export const addMember = (username: string, password: string, role: Role) =>
  ask('POST', '/v1/staff/members', { body: { username, password, role } });
export const updateMember = (name: string, body: MemberChange) =>
  ask('PUT', '/v1/staff/members/{name}', { path: { name }, body });
export const exportTrail = (query: TrailFilter) =>
  download('pisti-trail.csv', '/v1/staff/trail.csv', { query });

export async function fetchTrail(filter: TrailFilter, cursor?: string) {
  const { lines, next } = await ask('GET', '/v1/staff/trail', { query: { ...filter, cursor } });
  return { items: lines, next };
}
