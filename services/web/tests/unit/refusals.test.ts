import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Refusal, type Problem } from '../../src/api/http';
import { settings } from '../../src/app/settings.svelte';
import { SENTENCES } from '../../src/i18n/refusal-sentences';
import { explain, sentenceFor } from '../../src/i18n/refusals';
import { STAFF_SENTENCES } from '../../src/staff/refusal-sentences';
import { text as wallet } from '../../src/wallet/text';

const read = (path: string) => readFileSync(`../../${path}`, 'utf8');

function serverSource(): string {
  const packages = ['services', 'libs'].flatMap((root) =>
    readdirSync(`../../${root}`)
      .filter((name) => name.startsWith('pisti_'))
      .map((name) => `${root}/${name}`),
  );
  const files = packages.flatMap((folder) =>
    readdirSync(`../../${folder}`, { recursive: true, encoding: 'utf8' }).map(
      (name) => `${folder}/${name}`,
    ),
  );
  // The command line's refusals are its own.
  return files
    .filter((path) => path.endsWith('.py') && !path.includes('/pisti_cli/'))
    .map(read)
    .join('\n');
}

const found = (source: string, pattern: RegExp) =>
  [...source.matchAll(pattern)].map((match) => match[1]!);

/** Each way in which the server's source makes a code, which is written out or is a constant. */
function codesIn(source: string): Set<string> {
  const makers = [
    '(?:Invalid|Unauthenticated|Forbidden|NotFound|Conflict|Limited|IllegalPlay)\\(',
    'Obstacle\\(\\s*code=',
    'class \\w+\\((?:refusals\\.)?(?:Invalid|Forbidden|NotFound|Conflict|Limited)\\):[^]{0,400}?super\\(\\)\\.__init__\\(',
    '(?:body|HttpRefusal|refuse)\\(\\s*(?:HTTPStatus\\.\\w+|status),',
  ];
  const written = found(
    source,
    new RegExp(`\\b(?:${makers.join('|')})\\s*("\\w+"|[A-Z_]{2,}\\b)`, 'g'),
  );
  const valueOf = (name: string) =>
    found(source, new RegExp(`^${name}\\b.*= "(\\w+)"$`, 'gm'))[0] ?? name;
  return new Set(written.map((one) => (one.startsWith('"') ? one.slice(1, -1) : valueOf(one))));
}

// Between services; or of the rules alone, where the table has answered with a code of its own first.
const NEVER_SENT = [
  'call_not_allowed',
  'unknown_caller',
  'grant_cancelled',
  'record_unreadable',
  'record_breaks_rules',
  'hand_over',
];
// Of headers that the client never sends.
const FOR_OTHER_CLIENTS = ['expectation_failed', 'unsupported_encoding', 'precondition_failed'];

test('every code that the server can send has a sentence', () => {
  const codes = codesIn(serverSource());
  const oneOfEachMaking = [
    'stale_seq',
    'insufficient_chips',
    'ticket_lapsed',
    'body_too_large',
    'internal_error',
    'card_not_held',
  ];
  expect([...codes]).toEqual(expect.arrayContaining(oneOfEachMaking));
  const covered = new Set([
    ...Object.keys(SENTENCES),
    ...Object.keys(STAFF_SENTENCES),
    ...NEVER_SENT,
    ...FOR_OTHER_CLIENTS,
  ]);
  const lacking = [...codes].filter((code) => !covered.has(code));
  expect(
    lacking,
    'Give each code its sentences in refusal-sentences.ts, of src/i18n or src/staff',
  ).toEqual([]);
});

test('no sentence is kept for a code that the server no longer has', () => {
  const codes = codesIn(serverSource()).add('offline');
  expect(
    Object.keys({ ...SENTENCES, ...STAFF_SENTENCES }).filter((code) => !codes.has(code)),
  ).toEqual([]);
});

test('every kind of line in a statement has a name', () => {
  const kinds = found(read('proto/pisti/wallet/v1/wallet.proto'), /LINE_KIND_(\w+) = [1-9]/g);
  // `settled` is the house's side of a match.
  expect([...Object.keys(wallet().kinds), 'settled'].sort()).toEqual(
    kinds.map((kind) => kind.toLowerCase()).sort(),
  );
});

test.each<[Problem, RegExp]>([
  [{ code: 'rate_limited', retry_after_seconds: 2.5 }, /deneme yapıldı\. 3 saniye sonra/],
  [{ code: 'must_wait', retry_after_seconds: 600 }, / 10 dakika sonra/],
  [{ code: 'insufficient_chips', required: 25_000, balance: 10_000 }, / 15\.000 çip daha/],
  [{ code: 'insufficient_chips', required: 25_000, balance: null }, /çipin yetmiyor\.$/],
  [{ code: 'monthly_limit', room: 0, until_ms: 1 }, /Limitinden 0 çip kaldı\.$/],
  [{ code: 'invalid_request', fault: 'future' }, /gelecekte olamaz/],
  [{ code: 'username_not_allowed', fault: 'staff' }, /yetkilinin/],
  [{ code: 'underage', age: 21 }, / 21 yaşını/],
  [{ code: 'on_break', until_ms: Date.UTC(2099, 2, 15) }, /Bitiş: 1\d Mar 2099/],
  [
    { code: 'account_banned', reason: 'constructor', until_ms: null },
    /yasaklandı\. Neden: constructor$/,
  ],
  [{ code: 'from_a_newer_server' }, /ters gitti/],
])('a refusal is said with its facts: %j', (problem, sentence) => {
  settings.language = 'tr';
  expect(explain(problem)).toMatch(sentence);
  expect(sentenceFor(new Refusal(problem))).toMatch(sentence);
});
