import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { StatementLine } from '../../src/api/schema';
import { settings } from '../../src/app/settings.svelte';
import { describe } from '../../src/wallet/statement';

const ID = '01k7m2qx9a4b5c6d7e8f9g0h1j';
const NONE = { table_id: null, reference: null, note: null };
const FIGURES = { number: 1, at_ms: 1, amount: 500, held_change: -500, commission: 50, balance: 0 };
const WALLET_RULES = readFileSync('../pisti_wallet/grants/rules.py', 'utf8');
const REFUND = WALLET_RULES.match(/"(İade[^"{]*)/)![1] + ID;

test.each<[Partial<StatementLine>, string, string | undefined, string | undefined]>([
  [{ kind: 'grant', note: REFUND }, 'Refund', 'From support, for a match', `/history/${ID}`],
  [{ kind: 'grant', note: `Sorry for ${ID}` }, 'From the house', 'Sorry for …', undefined],
  [{ kind: 'prize', note: 'league', reference: '2026-W10' }, 'Prize', 'Weekly league', '/league'],
  [
    { kind: 'prize', note: 'tournament', reference: ID },
    'Prize',
    'Tournament',
    `/tournaments/${ID}`,
  ],
  [{ kind: 'daily_bonus', reference: '2026-03-04' }, 'Daily bonus', undefined, undefined],
  [{ kind: 'released', table_id: ID, note: 'has_oda' }, 'Stake returned', 'Has Oda', undefined],
  [
    { kind: 'voided', table_id: ID, note: 'saray_bahcesi' },
    'Match voided by support',
    'Saray Bahçesi',
    `/history/${ID}`,
  ],
])('a line is said in words, and links to its page: %j', (line, title, detail, href) => {
  settings.language = 'en';
  expect(describe({ ...NONE, ...FIGURES, ...line } as StatementLine)).toEqual({
    title,
    detail,
    href,
  });
});
