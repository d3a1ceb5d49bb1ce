/** How a match ended for the player, where the score does not say it. */
import type { PastMatch } from '../api/schema';
import { bilingual } from '../i18n/bilingual';

export const resultText = bilingual(
  {
    wonByForfeit: 'You won by forfeit',
    othersLeft: 'Nobody stayed to play against you, so the score does not matter.',
    seatLost: {
      left: 'You left the table, and a bot took your seat.',
      absent: 'You were away too long, and a bot took your seat.',
      removed: 'You were removed from the table, and a bot took your seat.',
      unknown: 'A bot took your seat.',
    },
    countsAsLoss: 'It counts as your loss, whatever the score.',
    stakeLost: (chips: string) => `It cost you your stake of ${chips}.`,
    knockout: {
      through: 'You go through to the next round.',
      champion: 'You won the tournament!',
      out: 'You are out of the tournament.',
    },
    roundRobin: (points: number) =>
      `${points || 'No'} ${points === 1 ? 'point' : 'points'} for the round robin’s table.`,
    partnerWon: 'Your partner played on, and won the final.',
  },
  {
    wonByForfeit: 'Hükmen kazandın',
    othersLeft: 'Karşında oynayacak kimse kalmadığı için skorun önemi yok.',
    seatLost: {
      left: 'Masadan kalktın, yerine bot oturdu.',
      absent: 'Uzun süre dönmediğin için yerine bot oturdu.',
      removed: 'Masadan çıkarıldın, yerine bot oturdu.',
      unknown: 'Yerine bot oturdu.',
    },
    countsAsLoss: 'Skor ne olursa olsun yenilmiş sayılırsın.',
    stakeLost: (chips) => `Masaya koyduğun ${chips} gitti.`,
    knockout: {
      through: 'Bir üst tura çıktın.',
      champion: 'Turnuvayı kazandın!',
      out: 'Turnuvadan elendin.',
    },
    roundRobin: (points) =>
      points ? `Puan durumuna ${points} puan yazıldı.` : 'Bu maçtan puan alamadın.',
    partnerWon: 'Eşin oyuna devam etti ve finali kazandı.',
  },
);

export function tournamentNews(match: PastMatch | undefined): string {
  const t = resultText();
  if (typeof match?.round_robin_points === 'number') return t.roundRobin(match.round_robin_points);
  if (!match?.knockout) return '';
  return match.knockout === 'champion' && match.result === 'left'
    ? t.partnerWon
    : t.knockout[match.knockout];
}
