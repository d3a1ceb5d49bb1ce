import { call } from './http';

// It reads a player's whole history.
const EXPORT_TIMEOUT_MS = 120_000;

export const fetchExport = () => call('GET', '/v1/me/export', { timeoutMs: EXPORT_TIMEOUT_MS });
export const fetchDeletion = () => call('GET', '/v1/me/deletion');
export const requestDeletion = (password?: string) =>
  call('POST', '/v1/me/deletion', { body: { password } });
export const cancelDeletion = () => call('DELETE', '/v1/me/deletion');
