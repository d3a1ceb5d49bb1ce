import { bilingual } from '../../i18n/bilingual';

export const text = bilingual(
  {
    reverse: 'Reverse',
    reversed: 'Reversed',
    label: (chips: string, when: string) => `Reverse the grant of ${chips} chips, ${when}`,
    title: (chips: string) => `Take back ${chips} chips`,
    action: 'Take them back',
    cost: 'This cannot be undone. The balance goes down to zero at most, and the house writes off the rest.',
    note: 'Note',
    noteHelp: 'The player sees it in their statement.',
    done: 'The grant is reversed.',
    writtenOff: (chips: string) => `${chips} chips were spent or staked, and are written off.`,
  },
  {
    reverse: 'Geri al',
    reversed: 'Geri alındı',
    label: (chips, when) => `Geri al: ${chips} çip, ${when}`,
    title: (chips) => `${chips} çipi geri al`,
    action: 'Çipleri geri al',
    cost: 'Bu işlemden dönülemez. Bakiye en çok sıfıra iner; kalanı kasa zarar yazar.',
    note: 'Not',
    noteHelp: 'Oyuncu bunu hesap dökümünde görür.',
    done: 'Verilen çipler geri alındı.',
    writtenOff: (chips) => `${chips} çip harcanmış ya da masada olduğu için zarar yazıldı.`,
  },
);
