import { call } from './http';

export const setLimit = (amount: number | null) =>
  call('POST', '/v1/me/limit', { body: { amount } });
export const takeBreak = (days: number) => call('POST', '/v1/me/break', { body: { days } });
export const selfExclude = (months: number) =>
  call('POST', '/v1/me/exclusion', { body: { months } });
