/** How a match ended for the player, where the score does not say it. */
import type { PastMatch } from '../api/schema';
import { bilingual } from '../i18n/bilingual';

export const resultText = bilingual(
  {
    wonByForfeit: 'You won by forfeit',
    othersLeft: 'Nobody stayed to play against you, so the score does not matter.',
    seatLost: 'A bot took your seat',
    lostByLeaving:
      'You left the table or were away too long, so it counts as your loss whatever the score.',
    stakeLost: (chips: string) => `It cost you your stake of ${chips}.`,
    knockout: {
      through: 'You go through to the next round.',
      champion: 'You won the tournament!',
      out: 'You are out of the tournament.',
    },
    partnerWon: 'Your partner played on, and won the final.',
  },
  {
    wonByForfeit: 'Hükmen kazandın',
    othersLeft: 'Karşında oynayacak kimse kalmadığı için skorun önemi yok.',
    seatLost: 'Yerine bot oturdu',
    lostByLeaving:
      'Masadan kalktığın ya da uzun süre dönmediğin için skor ne olursa olsun yenilmiş sayılırsın.',
    stakeLost: (chips) => `Masaya koyduğun ${chips} gitti.`,
    knockout: {
      through: 'Bir üst tura çıktın.',
      champion: 'Turnuvayı kazandın!',
      out: 'Turnuvadan elendin.',
    },
    partnerWon: 'Eşin oyuna devam etti ve finali kazandı.',
  },
);

export function knockoutNews(match: PastMatch | undefined): string {
  if (!match?.knockout) return '';
  const t = resultText();
  return match.knockout === 'champion' && match.result === 'left'
    ? t.partnerWon
    : t.knockout[match.knockout];
}
