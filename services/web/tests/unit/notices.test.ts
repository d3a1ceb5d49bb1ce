import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Notice } from '../../src/api/schema';
import { settings } from '../../src/app/settings.svelte';
import { describe } from '../../src/inbox/describe';
import { text } from '../../src/inbox/text';

/** The words that a field of proto/ can hold. */
function wordsOf(file: string, field: string): string[] {
  const proto = readFileSync(`../../proto/pisti/${file}.proto`, 'utf8');
  return new RegExp(`string ${field} = \\d+; // json: (.*)`).exec(proto)![1]!.split(' | ');
}

function told(facts: object): string {
  const { title, notes = [] } = describe({ reason: null, tier: 'usta', ...facts } as Notice);
  return [title, ...notes].filter(Boolean).join(' ');
}

test.each(['en', 'tr'] as const)('every notice has a sentence of its own in %s', (language) => {
  settings.language = language;
  const kinds = wordsOf('inbox/v1/inbox', 'kind').filter((kind) => kind !== 'tournament_news');
  const sentences = [
    ...kinds.map((kind) => told({ kind })),
    ...wordsOf('league/v1/tournaments', 'news').map((reason) =>
      told({ kind: 'tournament_news', reason }),
    ),
  ];
  expect(new Set(sentences).size).toBe(sentences.length);
  expect(sentences).not.toContain(text().unknown);
  expect(sentences.join()).not.toMatch(/undefined|null|NaN/);
});

test.each([
  [{ mode: 'lounge', amount: 2500 }, 'your stake of 2,500 chips'],
  [{ mode: 'quick', amount: 0 }, 'in SP too'],
  [{ mode: 'private', amount: 0 }, 'no chips and no SP'],
  [{ mode: 'tournament', amount: 0 }, 'out of the tournament'],
])('a lost seat in %o says what it cost', (facts, cost) => {
  settings.language = 'en';
  expect(told({ kind: 'seat_lost', reason: 'absent', ...facts })).toContain(cost);
});

test('a notice from a newer server says that it cannot be shown', () => {
  expect(told({ kind: 'constructor' })).toBe(text().unknown);
  expect(told({ kind: 'tournament_news', reason: 'toString' })).toBe(text().unknown);
});
