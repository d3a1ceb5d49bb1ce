import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settings } from '../../src/app/settings.svelte';
import { meaningOf } from '../../src/staff/admin/actions';
import { detailsIn } from '../../src/staff/admin/details';
import { inWords } from '../../src/staff/describe';

test('the trail has Turkish words for every action that a role allows', () => {
  const rules = readFileSync('../pisti_integrity/staff/rules.py', 'utf8');
  const actions = [...rules.matchAll(/^ +"(\w+)",$/gm)].map((found) => found[1]!);
  settings.language = 'tr';

  const lacking = actions.filter((action) => meaningOf(action) === inWords(action));

  expect(actions).toContain('void_match');
  expect(lacking, 'Give each its words in src/staff/admin/actions.ts').toEqual([]);
});

test('the details of a line are in words, without its paging', () => {
  const at = new Date(2027, 2, 5, 23, 30).getTime();
  const terms = { prizes: ['5000', '2000'], starts_at_ms: `${at}` };
  const stored = JSON.stringify({ note: '{çay}', replace: false, cursor: 'x', key: '', terms });
  settings.language = 'tr';

  expect(detailsIn(stored)).toEqual([
    'Not: {çay}',
    'Yerine yazma: hayır',
    'Ödüller: 5.000 · 2.000',
    'Başlangıç: 5 Mar 2027 23:30:00',
  ]);
  expect(detailsIn('{}')).toEqual([]);
  expect(detailsIn('{"note":"cut sh')).toEqual(['{"note":"cut sh']);
});
