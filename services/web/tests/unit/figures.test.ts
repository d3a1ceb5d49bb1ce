import { expect, test } from 'vitest';
import type { Cohort, FiguresReport } from '../../src/api/schema';
import { settings } from '../../src/app/settings.svelte';
import { retentionPlot } from '../../src/staff/figures/charts';

const cohort = (first_day: string, players: number, back: number, complete = true): Cohort => ({
  first_day,
  players,
  returns: [{ after: 1, players: back, complete }],
});

test('retention weighs cohorts by their size, and leaves out a day that is not over', () => {
  settings.language = 'en';
  const day_cohorts = [
    cohort('2027-03-04', 50, 1, false),
    cohort('2027-03-03', 0, 0),
    cohort('2027-03-02', 9, 3),
    cohort('2027-03-01', 1, 1),
  ];
  const days = day_cohorts.map(({ first_day }) => ({ day: first_day }));

  const { series, summary } = retentionPlot({ days, day_cohorts } as FiguresReport);

  expect(series[0]?.values).toEqual([null, null, 1 / 3, 1]);
  expect(summary).toEqual([
    ['Day 1', '40%'],
    ['Day 7', '–'],
    ['Day 30', '–'],
  ]);
});
