import { expect, test } from 'vitest';
import { settings } from '../../src/app/settings.svelte';
import { faultIn } from '../../src/staff/field-faults';

test.each<[field: string, said: string, en: RegExp, tr: RegExp]>([
  ['answer', 'is empty', /^fill this in/, /^boş bırakılamaz/],
  ['answer', 'has 2001 characters; the most is 2000', /2,001 .* 2,000\./, /^2\.001 .* 2\.000 /],
  ['amount', 'must be from 1 to 1,000,000', /1 to 1,000,000\./, /^1 ile 1\.000\.000 /],
  ['reason', 'must have 1 to 500 printable characters', /up to 500/, /^en çok 500/],
  ['note', 'may have up to 200 printable characters', /up to 200/, /^en çok 200/],
  ['until_ms', 'must be from 0 to 4928400000000', /up to .*2126/, /^en geç .*2126/],
  ['ends_at_ms', 'must be given, and be after the start', /after the start/, /^başlangıçtan/],
  ['hours', 'Input should be less than 2147483648', /too large/, /çok büyük/],
  ['other', 'is new to us', /^is new to us\.$/, /^kabul edilmedi \(is new to us\)/],
])('“%s: %s” is put in a form’s words', (field, said, en, tr) => {
  settings.language = 'en';
  expect(faultIn(field, said)).toMatch(en);
  settings.language = 'tr';
  expect(faultIn(field, said)).toMatch(tr);
});
