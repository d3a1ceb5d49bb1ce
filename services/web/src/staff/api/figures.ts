import type { QueryOf } from '../../api/http';
import type { FiguresReport } from '../../api/schema';
import { ask, download } from './calls';

export type DayRange = QueryOf<'/v1/staff/figures'>;
export type Sheet = NonNullable<QueryOf<'/v1/staff/figures.csv'>['table']>;

export const fetchFigures = (query: DayRange) => ask('GET', '/v1/staff/figures', { query });
export const exportFigures = ({ first_day, last_day }: FiguresReport, table: Sheet) =>
  download(`pisti-${table}-${first_day}-${last_day}.csv`, '/v1/staff/figures.csv', {
    query: { first_day, last_day, table },
  });
