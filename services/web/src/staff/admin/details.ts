/** The details of a line of the audit trail, which are stored as JSON, in words. */
import { bilingual, formatNumber } from '../../i18n/bilingual';
import { inWords } from '../describe';
import { formatToSecond } from '../times';

const names = bilingual<Record<string, string>>(
  {
    account_id: 'Player',
    until_ms: 'Until',
    starts_at_ms: 'Start',
    ends_at_ms: 'End',
    check_in_at_ms: 'Check-in',
  },
  {
    account_id: 'Oyuncu',
    amount: 'Tutar',
    cancel_if_unpaid: 'Ödenmediyse iptal',
    check_in_at_ms: 'Yoklama',
    clear_second_factor: 'İki adımlı girişi sıfırlama',
    count: 'Adet',
    days: 'Gün',
    decided: 'Karara bağlananlar',
    decision: 'Karar',
    despite_refunds: 'İadelere rağmen',
    disabled: 'Kapalı',
    ends_at_ms: 'Bitiş',
    for_all: 'Herkes için',
    format: 'Biçim',
    group: 'Grup',
    hours: 'Saat',
    key: 'Anahtar',
    line: 'Satır',
    max_entrants: 'En çok katılımcı',
    min_entrants: 'En az katılımcı',
    name: 'Ad',
    new_password: 'Yeni parola',
    note: 'Not',
    players: 'Oyuncu sayısı',
    position: 'Sıra',
    prizes: 'Ödüller',
    reason: 'Gerekçe',
    replace: 'Yerine yazma',
    role: 'Rol',
    rules: 'Kurallar',
    seat: 'Koltuk',
    second_factor_required: 'İki adımlı giriş zorunlu',
    starts_at_ms: 'Başlangıç',
    until_ms: 'Bitiş',
    uses: 'Kullanım hakkı',
  },
);
const yesOrNo = bilingual(['no', 'yes'], ['hayır', 'evet']);
// How a list was paged tells a reader nothing.
const PAGING = ['cursor', 'limit', 'page', 'page_size', 'page_token'];

function linesOf(details: object): string[] {
  return Object.entries(details).flatMap(([name, value]: [string, unknown]) => {
    if (PAGING.includes(name) || value === null || value === '') return [];
    if (typeof value === 'object' && !Array.isArray(value)) return linesOf(value);
    return `${inWords(name, names())}: ${worded(name, value)}`;
  });
}

function worded(name: string, value: unknown): string {
  if (Array.isArray(value)) return value.map((one) => worded(name, one)).join(' · ');
  if (typeof value === 'boolean') return yesOrNo()[+value]!;
  // Protobuf's JSON writes a 64-bit number as text.
  if (name.endsWith('_ms') && Number(value)) return formatToSecond(Number(value), 'medium');
  return ['amount', 'prizes'].includes(name) ? formatNumber(Number(value)) : String(value);
}

export function detailsIn(json: string): string[] {
  try {
    return linesOf(JSON.parse(json));
  } catch {
    // The trail cuts very long details short.
    return [json];
  }
}
