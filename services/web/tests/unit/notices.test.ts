import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Notice, Tournament } from '../../src/api/schema';
import { settings } from '../../src/app/settings.svelte';
import { isOvertaken, isToldAt } from '../../src/calls/urgency';
import { describe } from '../../src/inbox/describe';
import { text } from '../../src/inbox/text';

/** The words that a field of proto/ can hold. */
function wordsOf(file: string, field: string): string[] {
  const proto = readFileSync(`../../proto/pisti/${file}.proto`, 'utf8');
  return new RegExp(`string ${field} = \\d+; // json: (.*)`).exec(proto)![1]!.split(' | ');
}

function told(facts: object): string {
  const { title, note } = describe({ reason: null, tier: 'usta', ...facts } as Notice);
  return `${title} ${note}`.trim();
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
  [{ mode: 'tournament', amount: 0 }, 'out of a knock-out'],
])('a lost seat in %o says what it cost', (facts, cost) => {
  settings.language = 'en';
  expect(told({ kind: 'seat_lost', reason: 'absent', ...facts })).toContain(cost);
});

test('a tournament’s name does not run into the sentence after it', () => {
  settings.language = 'tr';
  const notice = { kind: 'tournament_news', reason: 'finished', tournament_id: 'a', place: 1 };
  const cup = { tournament_id: 'a', terms: { name: 'Kupa 2' } } as Tournament;
  expect(describe(notice as Notice, [cup]).note).toBe('Kupa 2 · 1. oldun.');
});

test('a notice that a later one has made untrue is overtaken, and no other', () => {
  const pair = (reason: string, tournament_id: string) => ({
    kind: 'tournament_news',
    reason,
    tournament_id,
  });
  const untrue = [
    { kind: 'sanction', reason: 'ban' },
    { kind: 'vip', reason: 'given' },
    pair('partner_joined', 'a'),
  ];
  const others = [
    { kind: 'grant' },
    { kind: 'grant' },
    { kind: 'sanction', reason: 'warning' },
    pair('partner_joined', 'b'),
    { kind: 'ban_ended' },
    { kind: 'vip', reason: 'ended' },
    pair('partner_left', 'a'),
  ];
  const unread = [...untrue, ...others].map((facts, at_ms) => ({ ...facts, at_ms }) as Notice);
  expect(unread.filter((one) => isOvertaken(one, unread))).toMatchObject(untrue);
});

test.each([
  ['match_voided', ['/t/a', '/history/a']],
  ['friend_accepted', ['/friends']],
])('%s gets no card on a page that says the same', (kind, pages) => {
  const notice = { kind, table_id: 'a' } as Notice;
  const paths = ['/', '/t/a', '/history/a', '/history/b', '/friends'];
  expect(paths.filter((path) => isToldAt(path, notice))).toEqual(pages);
});

test('a notice from a newer server says that it cannot be shown', () => {
  expect(told({ kind: 'constructor' })).toBe(text().unknown);
  expect(told({ kind: 'tournament_news', reason: 'toString' })).toBe(text().unknown);
});

test('a place that was lost to maintenance is told in words that stay true after it', () => {
  settings.language = 'en';
  expect(told({ kind: 'ticket_dropped', reason: 'maintenance' })).toMatch(/Maintenance began\.$/);
});
