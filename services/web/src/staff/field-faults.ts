/** What the server says is wrong with a field, as a sentence for the person who filled it in. */
import { bilingual, formatNumber } from '../i18n/bilingual';
import { formatMoment } from '../i18n/formats';

/** The server's words, and ours in English and Turkish. `#` is a number, and `$1` the first. */
const FAULTS: [said: string, en: string, tr: string][] = [
  ['is empty|must be given', 'fill this in.', 'boş bırakılamaz.'],
  [
    'has # characters; the most is #',
    'this has $1 characters, and the most is $2.',
    '$1 karakter yazılmış; en çok $2 olabilir.',
  ],
  [
    'has the control character .*',
    'this has an invisible control character. Type it again.',
    'görünmez bir denetim karakteri içeriyor. Yeniden yaz.',
  ],
  [
    '(?:must|may) (?:be|have) (?:1 to|at most|up to) # printable characters',
    'write one line of up to $1 characters.',
    'en çok $1 karakterlik tek bir satır yaz.',
  ],
  [
    'String should have at most # characters',
    'write at most $1 characters.',
    'en çok $1 karakter olabilir.',
  ],
  ['String should have at least 1 character', 'fill this in.', 'boş bırakılamaz.'],
  ['must be from 0 to (\\d{13})', 'choose a time up to $1.', 'en geç $1 olabilir.'],
  [
    "must be from # to #, a winner's share",
    'give from $1 to $2, which is a winner’s share.',
    '$1 ile $2 (kazananın payı) arasında olmalı.',
  ],
  ['must be from # to #', 'give from $1 to $2.', '$1 ile $2 arasında olmalı.'],
  [
    'must be at most # amounts of 1 to #',
    'give at most $1 amounts, each from 1 to $2.',
    'en çok $1 tutar yaz; her biri 1 ile $2 arasında olmalı.',
  ],
  [
    'must be in the future, and within a year',
    'choose a time in the future, within a year.',
    'gelecekte ve bir yıl içinde bir zaman seç.',
  ],
  ['must be in the future', 'choose a time in the future.', 'gelecekte bir zaman seç.'],
  [
    'must be given, and be after the start',
    'choose a time after the start.',
    'başlangıçtan sonra bir zaman seç.',
  ],
  [
    'must be a letter and 1 to 31 letters.*',
    'write 2 to 32 letters, digits, dots, dashes or underscores, beginning with a letter.',
    'harfle başlayan 2 ile 32 karakter yaz: harf, rakam, nokta, tire ya da alt çizgi.',
  ],
  ['is after (?:today|the last day).*', 'choose an earlier day.', 'daha erken bir gün seç.'],
  ['is before 1970.*', 'choose a later day.', 'daha geç bir gün seç.'],
  [
    'makes a range of more than # days',
    'choose a range of at most $1 days.',
    'en çok $1 günlük bir aralık seç.',
  ],
  ['Input should be less than or equal to #', 'give at most $1.', 'en çok $1 olabilir.'],
  ['Input should be less than .*', 'this is too large.', 'bu değer çok büyük.'],
  ['Input should be greater than .*', 'this is too small.', 'bu değer çok küçük.'],
  ['Input should be a valid .*', 'this cannot be read.', 'bu değer okunamadı.'],
];

const asItCame = bilingual(
  (said: string) => `${said}.`,
  (said) => `kabul edilmedi (${said}).`,
);

export function faultIn(field: string, said: string): string {
  const write = field.endsWith('_ms') ? formatMoment : formatNumber;
  for (const [pattern, en, tr] of FAULTS) {
    const found = new RegExp(`^(?:${pattern.replaceAll('#', '([\\d,]+)')})$`).exec(said);
    if (found)
      return bilingual(en, tr)().replace(/\$(\d)/g, (_, place) =>
        write(Number(found[place]!.replaceAll(',', ''))),
      );
  }
  return asItCame()(said);
}
