import { settings } from '../app/settings.svelte';
import { call } from './http';
import type { PasswordReset } from './schema';

export const makeRecoveryCode = (password: string) =>
  call('POST', '/v1/me/recovery-code', { body: { password } });
export const setEmail = (email: string, password: string) =>
  call('POST', '/v1/me/email', { body: { email, password, language: settings.language } });
export const cancelEmail = () => call('DELETE', '/v1/me/email/pending');
export const removeEmail = (password: string) =>
  call('POST', '/v1/me/email/removal', { body: { password } });
export const confirmEmail = (code: string) =>
  call('POST', '/v1/email-confirmations', { body: { code } });
export const previewReset = (code: string) =>
  call('POST', '/v1/password-resets/preview', { body: { code } });
export const resetPassword = (body: PasswordReset) => call('POST', '/v1/password-resets', { body });

export function askForLink(typed: string) {
  const who = typed.includes('@') ? { email: typed } : { username: typed };
  return call('POST', '/v1/password-resets/mail', {
    body: { ...who, language: settings.language },
  });
}
