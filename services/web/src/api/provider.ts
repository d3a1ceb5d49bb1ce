import { call } from './http';
import type { ProviderCode, ProviderEntry, ProviderLinking, ProviderTrip } from './schema';

export const beginAuthorization = (body: ProviderTrip) =>
  call('POST', '/v1/oidc/authorizations', { body });
export const redeemCode = (body: ProviderCode) => call('POST', '/v1/oidc/id-tokens', { body });
export const signInByProvider = (body: ProviderEntry) =>
  call('POST', '/v1/sessions/oidc', { body });
export const signInAgain = (id_token: string) =>
  call('POST', '/v1/me/oidc/sessions', { body: { id_token } });
export const fetchLink = () => call('GET', '/v1/me/oidc');
export const link = (body: ProviderLinking) => call('POST', '/v1/me/oidc', { body });
export const unlink = (password: string) =>
  call('POST', '/v1/me/oidc/unlink', { body: { password } });
