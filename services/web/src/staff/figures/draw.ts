/** Draws a plot with Chart.js, which only this page loads. */
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { formatDay, formatShortDay } from '../../i18n/formats';
import type { Plot } from './charts';

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Legend, Tooltip);

// Neighbours differ in lightness as well as in hue, and each shows on both themes.
const COLOURS = [
  '#2f7fc1',
  '#e69f00',
  '#00876c',
  '#e58fbd',
  '#b8480f',
  '#8f8f8f',
  '#7b52c7',
  '#5cc1d6',
];
const POINTS = ['circle', 'rect', 'triangle', 'rectRot'] as const;
const MOST_POINTS = 45;

/** Gives the function that clears the canvas again. */
export function draw(canvas: HTMLCanvasElement, plot: Plot, locale: string): () => void {
  const style = getComputedStyle(canvas);
  const [ink, muted, line] = ['--ink', '--muted', '--line'].map((name) =>
    style.getPropertyValue(name),
  );
  const days = plot.days.toReversed();
  const hasBars = plot.series.some((one) => !one.line);
  const format = { style: plot.shares ? 'percent' : 'decimal' } as const;
  const datasets = plot.series.map(({ name, values, line: isLine }, at) => {
    const colour = isLine && hasBars ? ink : COLOURS[at % COLOURS.length];
    const common = { label: name, data: values.toReversed(), backgroundColor: colour };
    if (!isLine) return { ...common, type: 'bar' as const, order: 1, pointStyle: POINTS[1] };
    return {
      ...common,
      type: 'line' as const,
      stack: name,
      borderColor: colour,
      borderWidth: 1.5,
      pointStyle: POINTS[hasBars ? 0 : at % POINTS.length],
      pointRadius: days.length > MOST_POINTS ? 1.5 : 3,
      clip: false as const,
    };
  });
  const chart = new Chart<'bar' | 'line', (number | null)[]>(canvas, {
    data: { labels: days.map(formatShortDay), datasets },
    options: {
      locale,
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: {
          stacked: true,
          offset: true,
          grid: { display: false },
          ticks: { color: muted, maxRotation: 0, autoSkipPadding: 16 },
        },
        y: {
          stacked: hasBars,
          beginAtZero: true,
          max: plot.shares ? 1 : undefined,
          grid: { color: line },
          ticks: {
            color: muted,
            maxTicksLimit: 6,
            precision: plot.shares ? 2 : 0,
            format: { ...format, minimumFractionDigits: 0 },
          },
        },
      },
      plugins: {
        legend: { position: 'bottom', labels: { color: ink, usePointStyle: true, boxHeight: 9 } },
        tooltip: { callbacks: { title: ([first]) => first && formatDay(days[first.dataIndex]!) } },
      },
    },
  });
  return () => chart.destroy();
}
