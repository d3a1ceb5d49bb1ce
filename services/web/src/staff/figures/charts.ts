/** What each chart of a report shows. Values are newest first, as the report's days are. */
import type { Cohort, Figures, FiguresReport, Mode } from '../../api/schema';
import { formatNumber } from '../../i18n/bilingual';
import { formatPercent } from '../../i18n/formats';
import { words } from '../../i18n/words';
import { text } from './text';

export interface Series {
  name: string;
  /** Null where there is nothing to take a share of. */
  values: (number | null)[];
  /** Drawn as a line, and not stacked with the bars. */
  line?: boolean;
}

export interface Plot {
  title: string;
  note: string;
  days: string[];
  series: Series[];
  /** A few numbers for the whole range. */
  summary: [name: string, value: string][];
  /** Its values are from 0 to 1. */
  shares?: boolean;
}

const RETURN_DAYS = [1, 7, 30];
const NONE = '–';

const tenths = (value: number) => formatNumber(Math.round(value * 10) / 10);
const percent = (share: number | null) => (share === null ? NONE : formatPercent(share));
const seconds = (ms: number | null) => (ms === null ? NONE : text().seconds(tenths(ms / 1000)));
const ofMode = ({ modes }: Figures, mode: Mode) => modes.find((one) => one.mode === mode)!;
const daysOf = ({ days }: FiguresReport) => days.map(({ day }) => day!);

export const accountName = (account: string) => text().accounts[account] ?? account;

export function headline({ players, matches, waits, chips }: Figures): Plot['summary'] {
  const t = text();
  return [
    [t.players, formatNumber(players.active)],
    [t.new, formatNumber(players.new)],
    [t.played, formatNumber(players.played)],
    [t.matches, formatNumber(matches.finished)],
    [t.meanWait, seconds(waits.mean_ms)],
    [t.chipsIn, formatNumber(chips.chips_in)],
    [t.chipsOut, formatNumber(chips.chips_out)],
  ];
}

export function playersPlot(report: FiguresReport): Plot {
  const [t, { days }, total] = [text(), report, report.total.players];
  return {
    title: t.players,
    note: t.playersNote,
    days: daysOf(report),
    series: [
      { name: t.returning, values: days.map(({ players }) => players.returning) },
      { name: t.new, values: days.map(({ players }) => players.new) },
      { name: t.played, values: days.map(({ players }) => players.played), line: true },
    ],
    summary: [
      [t.playersADay, tenths(total.active / days.length)],
      [t.new, formatNumber(total.new)],
      [t.signUps, formatNumber(total.sign_ups)],
      [t.deleted, formatNumber(total.deleted)],
    ],
  };
}

export function matchesPlot(report: FiguresReport): Plot {
  const [t, { days, total }] = [text(), report];
  return {
    title: t.matches,
    note: t.matchesNote,
    days: daysOf(report),
    series: total.modes.map(({ mode }) => ({
      name: words().modes[mode!],
      values: days.map((day) => ofMode(day, mode!).finished),
    })),
    summary: [
      [t.finished, formatNumber(total.matches.finished)],
      [t.voided, formatNumber(total.matches.voided)],
      [t.unfinished, formatNumber(total.matches.unfinished)],
    ],
  };
}

/** Of all the cohorts together. A day that is not over would make the share too low. */
function shareBack(cohorts: Cohort[], after: number): number | null {
  let [players, back] = [0, 0];
  for (const cohort of cohorts) {
    const came = cohort.returns.find((one) => one.after === after && one.complete);
    if (came) [players, back] = [players + cohort.players, back + came.players];
  }
  return players ? back / players : null;
}

export function retentionPlot(report: FiguresReport): Plot {
  const [t, cohorts] = [text(), report.day_cohorts];
  return {
    title: t.daily,
    note: t.dailyNote,
    days: daysOf(report),
    shares: true,
    series: RETURN_DAYS.map((after) => ({
      name: t.daysLater(after),
      values: cohorts.map((cohort) => shareBack([cohort], after)),
      line: true,
    })),
    summary: RETURN_DAYS.map((after) => [t.daysLater(after), percent(shareBack(cohorts, after))]),
  };
}

export function waitsPlot(report: FiguresReport): Plot {
  const [t, { days, total }] = [text(), report];
  const spans = total.waits.spans.map(({ up_to_seconds }, at) => ({
    name: up_to_seconds ? t.upTo(up_to_seconds) : t.longer,
    values: days.map(({ waits }) => waits.spans[at]!.seated),
  }));
  return {
    title: t.waits,
    note: t.waitsNote,
    days: daysOf(report),
    series: [...spans, { name: t.unseated, values: days.map(({ waits }) => waits.unseated) }],
    summary: [
      [t.meanWait, seconds(total.waits.mean_ms)],
      [words().modes.quick, seconds(ofMode(total, 'quick').mean_wait_ms)],
      [words().modes.lounge, seconds(ofMode(total, 'lounge').mean_wait_ms)],
      [t.unseated, formatNumber(total.waits.unseated)],
    ],
  };
}

export function botsPlot(report: FiguresReport): Plot {
  const [t, { days, total }] = [text(), report];
  // Practice is against bots by its nature.
  const modes = total.modes.filter(({ mode }) => mode !== 'practice');
  const sum = (key: 'seats' | 'left_seats') => modes.reduce((all, one) => all + one[key], 0);
  return {
    title: t.bots,
    note: t.botsNote,
    days: daysOf(report),
    shares: true,
    series: modes.map(({ mode }) => ({
      name: words().modes[mode!],
      values: days.map((day) => ofMode(day, mode!).bot_share),
      line: true,
    })),
    summary: [
      [words().modes.quick, percent(ofMode(total, 'quick').bot_share)],
      [words().modes.lounge, percent(ofMode(total, 'lounge').bot_share)],
      [t.takenOver, percent(sum('seats') ? sum('left_seats') / sum('seats') : null)],
    ],
  };
}

export function chipsPlot(report: FiguresReport): Plot {
  const [t, { days, total }] = [text(), report];
  return {
    title: t.chips,
    note: t.chipsNote,
    days: daysOf(report),
    series: total.house.map(({ account }) => ({
      name: accountName(account!),
      values: days.map(({ house }) => {
        const moved = house.find((one) => one.account === account);
        return moved ? moved.chips_in - moved.chips_out : 0;
      }),
    })),
    summary: [
      [t.chipsIn, formatNumber(total.chips.chips_in)],
      [t.chipsOut, formatNumber(total.chips.chips_out)],
      [t.inGame, formatNumber(report.chips_in_game)],
    ],
  };
}
