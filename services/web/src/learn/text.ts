import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    hint: 'Hint',
    seen: 'Ranks seen in this hand',
    seenOf: (rank: string, count: number) => `${rank}: ${count} of 4`,
    howToPlay: {
      twoTaps: 'Tap the glowing card twice, or drag it up.',
      oneTap: 'Tap the glowing card.',
      keys: 'Choose the glowing card with the arrow keys, and press Enter.',
    },
    tookWith: (who: string, count: number, card: string) =>
      `${who} took ${count} cards with the ${card}.`,
    reasons: {
      pisti: (card: string) =>
        `One card lies alone and your ${card} matches it. Take it for a pişti!`,
      match: (card: string) =>
        `Your ${card} has the same rank as the top card, so it takes the whole pile.`,
      jack: (card: string) => `Nothing matches, but a jack takes any pile. Play the ${card}.`,
      lead: (card: string) =>
        `The table is empty, so nothing can be taken. A lone card risks a pişti: the ${card} is your safest.`,
      counted: (card: string) =>
        `Nothing matches. Others of its rank have gone, so the ${card} is less likely to be taken.`,
      saveJack: (card: string) =>
        `A jack takes any pile, but this one is not worth it. Keep your jack, and play the ${card}.`,
      discard: (card: string) => `Nothing matches the top card. Lay the ${card} on the pile.`,
      last: (card: string) => `The ${card} is all that you hold, so play it.`,
    },
    learned:
      'That was one hand. Each ace and jack scores 1, 2♣ scores 2, 10♦ scores 3, most cards 3, and a pişti 10. The first side to 101 wins.',
    ready: 'I am ready to play',
  },
  {
    hint: 'İpucu',
    seen: 'Bu elde çıkan kâğıtlar',
    seenOf: (rank: string, count: number) => `${rank}: 4 taneden ${count}`,
    howToPlay: {
      twoTaps: 'Parlayan kâğıda iki kez dokun ya da sürükle.',
      oneTap: 'Parlayan kâğıda dokun.',
      keys: 'Parlayan kâğıdı ok tuşlarıyla seç ve Enter’a bas.',
    },
    tookWith: (who, count, card) => `${who}, ${card} atıp ${count} kâğıt aldı.`,
    reasons: {
      pisti: (card: string) => `Yerde tek kâğıt var ve aynısı sende: ${card}. At, pişti yap!`,
      match: (card: string) =>
        `Üstteki kâğıdın aynısı sende: ${card}. Atarsan yerdekilerin hepsini alırsın.`,
      jack: (card: string) => `Aynısı sende yok, ama vale yerdeki her şeyi alır: ${card}.`,
      lead: (card: string) =>
        `Yer boş, alınacak bir şey yok. Tek kâğıt pişti olabilir; en güvenlisi ${card}.`,
      counted: (card: string) => `Aynısı sende yok. Eşi daha önce çıkan kâğıt zor alınır: ${card}.`,
      saveJack: (card: string) =>
        `Vale yerdeki her şeyi alır, ama bunlar için harcamaya değmez. Valeyi sakla, şunu at: ${card}.`,
      discard: (card: string) => `Üstteki kâğıdın aynısı sende yok. Yere bir kâğıt at: ${card}.`,
      last: (card: string) => `Elinde tek kâğıt kaldı: ${card}.`,
    },
    learned:
      'İşte bir el böyle oynanır. Her as ve vale 1, sinek ikili 2, karo onlu 3, kâğıt fazlası 3, pişti 10 puandır. 101’e ilk ulaşan kazanır.',
    ready: 'Oynamaya hazırım',
  },
);
