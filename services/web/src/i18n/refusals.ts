/** A refusal in the player's language: its sentence, and then the facts that came with it. */
import { Refusal, type Problem } from '../api/http';
import { bilingual, formatNumber } from './bilingual';
import { formatMoment, formatSpan } from './formats';
import { SENTENCES } from './refusal-sentences';

const text = bilingual(
  {
    unknown: 'Something went wrong. Try again.',
    underage: (age: number) => `You must be ${age} or older to play.`,
    lacking: (chips: string) => `You need ${chips} more chips to sit here.`,
    room: (chips: string) => `It has room for ${chips} more chips.`,
    until: (when: string) => `Until: ${when}.`,
    wait: (span: string) => `Try again in ${span}.`,
    reason: (why: string) => `Reason: ${why}`,
    reasons: {
      abuse: 'abusive language.',
      card_info: 'telling about cards during a hand.',
      spam: 'spam.',
    } as Record<string, string>,
    faults: {
      abuse: 'A name may not be abusive. Choose another.',
      spam: 'A name may not advertise, or hold a phone number or an address. Choose another.',
      staff: 'That name could pass for the staff’s. Choose another.',
      same_as_name: 'A password may not be the same as the name. Choose another.',
      common: 'That password is among the commonest, and easy to guess. Try a few words together.',
      not_a_date: 'That date of birth is not a date. Check it.',
      future: 'That date of birth is in the future. Check the year.',
      unknown: 'No invite has that code. Check it.',
      used_up: 'That invite has been used. If it was you, sign in.',
      expired: 'That invite has expired. Ask for a new one.',
      revoked: 'That invite was withdrawn. Ask for a new one.',
      too_old: 'That date of birth is too long ago. Check the year.',
    },
  },
  {
    unknown: 'Bir şeyler ters gitti. Yeniden dene.',
    underage: (age) => `Oynamak için ${age} yaşını doldurmuş olmalısın.`,
    lacking: (chips) => `Buraya oturmak için ${chips} çip daha gerekiyor.`,
    room: (chips) => `Limitinden ${chips} çip kaldı.`,
    until: (when) => `Bitiş: ${when}.`,
    wait: (span) => `${span} sonra yeniden dene.`,
    reason: (why) => `Neden: ${why}`,
    reasons: {
      abuse: 'hakaret.',
      card_info: 'el sürerken kâğıt bilgisi vermek.',
      spam: 'istenmeyen mesaj.',
    },
    faults: {
      abuse: 'Ad küfür ya da hakaret içeremez. Başka bir ad seç.',
      spam: 'Ad reklam, telefon numarası ya da adres içeremez. Başka bir ad seç.',
      staff: 'Bu ad bir yetkilinin adı sanılabilir. Başka bir ad seç.',
      same_as_name: 'Parola, kullanıcı adıyla aynı olamaz. Başka bir parola seç.',
      common: 'Bu parola çok yaygın, kolayca tahmin edilir. Birkaç kelimeyi bir araya getir.',
      not_a_date: 'Doğum tarihi geçerli bir tarih değil. Kontrol et.',
      future: 'Doğum tarihi gelecekte olamaz. Yılı kontrol et.',
      unknown: 'Böyle bir davet kodu yok. Kontrol et.',
      used_up: 'Bu davet kullanılmış. Sen kullandıysan giriş yap.',
      expired: 'Bu davetin süresi dolmuş. Yenisini iste.',
      revoked: 'Bu davet geri çekilmiş. Yenisini iste.',
      too_old: 'Doğum tarihi bu kadar eski olamaz. Yılı kontrol et.',
    },
  },
);

function headline({ code, age, fault, required, balance }: Problem): string {
  const t = text();
  if (fault && Object.hasOwn(t.faults, fault)) return t.faults[fault];
  if (code === 'underage' && age) return t.underage(age);
  if (code === 'insufficient_chips' && required && typeof balance === 'number')
    return t.lacking(formatNumber(required - balance));
  return Object.hasOwn(SENTENCES, code) ? bilingual(...SENTENCES[code]!)() : t.unknown;
}

export function explainReason(reason: string): string {
  const t = text();
  return t.reason(Object.hasOwn(t.reasons, reason) ? t.reasons[reason]! : reason);
}

export function explain(problem: Problem): string {
  const t = text();
  const { code, reason, room, until_ms, retry_after_seconds: seconds } = problem;
  const isLimit = code === 'monthly_limit';
  return [
    headline(problem),
    isLimit && typeof room === 'number' && t.room(formatNumber(room)),
    !isLimit && !seconds && until_ms && t.until(formatMoment(until_ms)),
    reason && explainReason(reason),
    seconds && t.wait(formatSpan(seconds * 1000)),
  ]
    .filter(Boolean)
    .join(' ');
}

export const sentenceFor = (error: unknown): string =>
  error instanceof Refusal ? (error.sentence ?? explain(error.problem)) : text().unknown;
