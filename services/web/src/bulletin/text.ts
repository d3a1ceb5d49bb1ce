import { settings } from '../app/settings.svelte';
import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    announcement: 'Announcement',
    maintenance: 'Maintenance',
    whatStops: 'No new online match starts for now. Running matches go on, and you can practise.',
    playOn: 'Your match goes on. No new one starts for now.',
    expectedEnd: (when: string) => `Expected end: ${when}.`,
    messages: 'Messages from the staff',
    readAll: 'Read it all',
    showLess: 'Show less',
  },
  {
    announcement: 'Duyuru',
    maintenance: 'Bakım',
    whatStops: 'Şimdilik yeni çevrimiçi maç başlamıyor. Süren maçlar devam eder, alıştırma açık.',
    playOn: 'Maçın devam ediyor. Şimdilik yeni maç başlamıyor.',
    expectedEnd: (when) => `Tahmini bitiş: ${when}.`,
    messages: 'Yetkililerden mesajlar',
    readAll: 'Tamamını oku',
    showLess: 'Kısalt',
  },
);

/** What the staff wrote for the reader's language. */
export const wordsOf = (written: { text_tr: string; text_en: string }) =>
  settings.language === 'tr' ? written.text_tr : written.text_en;

/** For a card or a banner, which must not cover the page. */
export function shortened(whole: string, most = 120): string {
  const letters = [...whole];
  if (letters.length <= most) return whole;
  const start = letters.slice(0, most).join('');
  return `${start.replace(/\s+\S{0,20}$/, '')}…`;
}
