import { call } from './http';

const LINES_A_PAGE = 20;

export const fetchStatement = (before?: number) =>
  call('GET', '/v1/wallet/statement', { query: { before, limit: LINES_A_PAGE } });
export const claimDailyBonus = () => call('POST', '/v1/wallet/daily-bonus');
