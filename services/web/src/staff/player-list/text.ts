import { bilingual, formatNumber } from '../../i18n/bilingual';

export const text = bilingual(
  {
    title: 'Players',
    note: 'Every account, newest first.',
    part: 'Part of a name',
    search: 'Search',
    group: 'Show',
    groups: { all: 'All', full: 'Signed up', guests: 'Guests', vip: 'VIP', banned: 'Banned' },
    headings: ['Name', 'Joined', 'Last here'],
    level: (level: number) => `Level ${level}`,
    guest: 'Guest',
    banned: 'Banned',
    total: (count: number) => `${formatNumber(count)} ${count === 1 ? 'player' : 'players'}`,
    empty: 'No player fits.',
  },
  {
    title: 'Oyuncular',
    note: 'Bütün hesaplar, en yenisi başta.',
    part: 'Adın bir parçası',
    search: 'Ara',
    group: 'Göster',
    groups: { all: 'Hepsi', full: 'Üye', guests: 'Misafir', vip: 'VIP', banned: 'Yasaklı' },
    headings: ['Ad', 'Katıldı', 'Son gelişi'],
    level: (level) => `Seviye ${level}`,
    guest: 'Misafir',
    banned: 'Yasaklı',
    total: (count) => `${formatNumber(count)} oyuncu`,
    empty: 'Buna uyan oyuncu yok.',
  },
);
