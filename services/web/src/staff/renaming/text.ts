import { bilingual } from '../../i18n/bilingual';

export const text = bilingual(
  {
    rename: 'Rename',
    renameOne: (name: string) => `Rename ${name}`,
    whatHappens:
      'The player is told, and can still sign in with the old name. Neither they nor others can take that name for now.',
    newName: 'New name',
    orNickname: 'Leave it empty for a nickname such as a guest gets.',
    renamed: 'The player is renamed.',
    sameName: 'That is the name that the player has.',
    hasNickname: 'The player has a nickname already. Type a name.',
    formerNames: 'Former names',
    byStaff: (when: string) => `Changed by staff, ${when}`,
    byPlayer: (when: string) => `Changed by the player, ${when}`,
  },
  {
    rename: 'Adını değiştir',
    renameOne: (name) => `${name}: adını değiştir`,
    whatHappens:
      'Oyuncuya haber verilir; eski adıyla da giriş yapabilir. Eski adı bir süre ne o ne de başkası alabilir.',
    newName: 'Yeni ad',
    orNickname: 'Boş bırakırsan misafirlerinki gibi bir takma ad verilir.',
    renamed: 'Oyuncunun adı değiştirildi.',
    sameName: 'Oyuncunun adı zaten bu.',
    hasNickname: 'Oyuncunun zaten bir takma adı var. Bir ad yaz.',
    formerNames: 'Eski adları',
    byStaff: (when) => `Yetkili değiştirdi, ${when}`,
    byPlayer: (when) => `Oyuncu değiştirdi, ${when}`,
  },
);
