/** Where SP by day fall in a chart, in per cent of its width and height. */
import type { SpDay } from '../api/schema';
import { DAY_MS } from '../i18n/formats';

export interface Point extends SpDay {
  x: number;
  /** From the top. */
  y: number;
}

const LEAST_SPAN = 20;
const MOST_STEPS = 4;

/** The server's days are those of Istanbul. */
export const today = () => new Date().toLocaleDateString('sv', { timeZone: 'Europe/Istanbul' });

/** The last so many days. SP hold still between the days that are listed, and since the last. */
export function within(history: SpDay[], lastDay: string, days = Infinity): SpDay[] {
  const latest = history.at(-1);
  if (!latest) return [];
  const held = latest.day < lastDay ? [...history, { ...latest, day: lastDay }] : history;
  const fromMs = Date.parse(held.at(-1)!.day) - days * DAY_MS;
  const before = held.findLast(({ day }) => Date.parse(day) <= fromMs);
  if (!before) return held;
  const first = { ...before, day: new Date(fromMs).toISOString().slice(0, 10) };
  return [first, ...held.filter(({ day }) => Date.parse(day) > fromMs)];
}

/** Round numbers that enclose the values, lowest first. */
export function ticksFor(values: number[]): number[] {
  const least = Math.min(...values);
  const most = Math.max(...values, least + LEAST_SPAN);
  const rough = (most - least) / MOST_STEPS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((times) => times * power >= rough)! * power;
  const [low, high] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: high - low + 1 }, (_, at) => (low + at) * step);
}

export function plot(days: SpDay[]): { points: Point[]; ticks: { sp: number; y: number }[] } {
  const ticks = ticksFor(days.map(({ sp }) => sp));
  const [low, high] = [ticks[0]!, ticks.at(-1)!];
  const [fromMs, toMs] = [Date.parse(days[0]!.day), Date.parse(days.at(-1)!.day)];
  const yOf = (sp: number) => (100 * (high - sp)) / (high - low);
  const xOf = (day: string) => (100 * (Date.parse(day) - fromMs)) / (toMs - fromMs);
  return {
    points: days.map((one) => ({ ...one, x: xOf(one.day), y: yOf(one.sp) })),
    ticks: ticks.map((sp) => ({ sp, y: yOf(sp) })),
  };
}

/** The line stays level until the day before each change. */
export function lineThrough(points: Point[]): string {
  const dayWide = (100 * DAY_MS) / (Date.parse(points.at(-1)!.day) - Date.parse(points[0]!.day));
  return points.map(({ x, y }, at) => (at ? `H${x - dayWide}L${x} ${y}` : `M${x} ${y}`)).join('');
}
