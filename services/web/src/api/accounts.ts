import { call } from './http';
import type { GetTermsResponse, Registration } from './schema';

export type Gender = NonNullable<Registration['gender']>;

export const fetchWaysIn = () => call('GET', '/v1/ways-in');
export const checkInvite = (invite_code: string) =>
  call('POST', '/v1/invite-checks', { body: { invite_code } });
export const signUp = (body: Registration) => call('POST', '/v1/accounts', { body });
export const enterAsGuest = () =>
  call('POST', '/v1/guests', { body: { adult: true, accept_terms: true } });
export const signIn = (username: string, password: string) =>
  call('POST', '/v1/sessions', { body: { username, password } });
export const signOut = () => call('DELETE', '/v1/sessions/current');
export const fetchMe = () => call('GET', '/v1/me');
export const fetchBan = () => call('GET', '/v1/me/ban');
export const upgrade = (body: Registration) => call('POST', '/v1/me/upgrade', { body });
export const changePassword = (current_password: string, new_password: string) =>
  call('POST', '/v1/me/password', { body: { current_password, new_password } });
export const fetchTerms = () => call('GET', '/v1/terms');
export const acceptTerms = ({ version }: GetTermsResponse) =>
  call('POST', '/v1/me/terms', { body: { version } });
