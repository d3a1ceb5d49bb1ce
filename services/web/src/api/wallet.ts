import { call } from './http';

const LINES_A_PAGE = 20;

export const fetchBalance = () => call('GET', '/v1/wallet');
export const fetchStatement = (before?: number) =>
  call('GET', '/v1/wallet/statement', { query: { before, limit: LINES_A_PAGE } });
export const fetchDailyBonus = () => call('GET', '/v1/wallet/daily-bonus');
export const claimDailyBonus = () => call('POST', '/v1/wallet/daily-bonus');
