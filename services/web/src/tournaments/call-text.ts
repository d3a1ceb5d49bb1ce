/** The words of a call to a knock-out's match. */
import { bilingual } from '../i18n/bilingual';
import { words } from '../i18n/words';
import { isRated } from '../table/stakes';
import type { TableFacts } from '../table/state';

export const callText = bilingual(
  {
    yourMatch: 'Your next match',
    go: 'Go to the match',
    backToOther: 'Back to the other table',
    leaveTitle: 'Leave your other table?',
    leaveAndGo: 'Leave it and go',
    ready: 'Your table is ready.',
    startsIn: 'Your match starts in',
    seating: 'Your table is being set…',
    timeLeft: 'Time left',
    elsewhere: {
      2: 'You are called, but you are at another table. Finish there or leave in time, or you forfeit.',
      4: 'You are called, but you are at another table. Finish there or leave in time, or a bot plays this match in your seat.',
    },
    waitingFor: {
      partner: 'Your partner is still at another table. If they are late, a bot takes their seat.',
      opponent: 'Your opponent is still at another table. If they are late, you win by forfeit.',
      opponents:
        'An opponent is still at another table. A bot takes the seat of one who is late. If both are, you win by forfeit.',
    },
    costs: {
      practice: 'Leaving ends your practice. It then counts for nothing, and cannot be resumed.',
      cancels: 'No cards have been dealt at that table, so leaving cancels it.',
      loss: 'If you leave that table, a bot finishes the match and it counts as your loss.',
      sp: 'You lose Sultan Points as for any loss.',
      stake: (chips: string) => `You lose your stake of ${chips}.`,
      forfeit: 'You give up your seat in that tournament match.',
    },
  },
  {
    yourMatch: 'Sıradaki maçın',
    go: 'Maça git',
    backToOther: 'Öteki masaya dön',
    leaveTitle: 'Öteki masadan kalkılsın mı?',
    leaveAndGo: 'Kalk ve maça git',
    ready: 'Masan hazır.',
    startsIn: 'Maçının başlamasına',
    seating: 'Masan kuruluyor…',
    timeLeft: 'Kalan süre',
    elsewhere: {
      2: 'Maça çağrıldın ama başka bir masadasın. Süre dolmadan oyunu bitir ya da kalk; yoksa hükmen yenilirsin.',
      4: 'Maça çağrıldın ama başka bir masadasın. Süre dolmadan oyunu bitir ya da kalk; yoksa bu maçta yerine bot oturur.',
    },
    waitingFor: {
      partner: 'Eşin hâlâ başka bir masada. Yetişemezse yerine bot oturur.',
      opponent: 'Rakibin hâlâ başka bir masada. Yetişemezse hükmen kazanırsın.',
      opponents:
        'Rakiplerinden biri hâlâ başka bir masada. Yetişemeyenin yerine bot oturur; ikisi de yetişemezse hükmen kazanırsınız.',
    },
    costs: {
      practice: 'Kalkarsan alıştırman biter. Hiçbir şeye sayılmaz, ama ona geri de dönemezsin.',
      cancels: 'O masada henüz kâğıt dağıtılmadı; kalkarsan masa iptal olur.',
      loss: 'O masadan kalkarsan maçı yerine bot bitirir ve yenilmiş sayılırsın.',
      sp: 'Her yenilgide olduğu gibi Sultan Puanı kaybedersin.',
      stake: (chips) => `Masaya koyduğun ${chips} gider.`,
      forfeit: 'O turnuva maçındaki yerini de bırakmış olursun.',
    },
  },
);

type Stakes = Pick<TableFacts, 'status' | 'mode' | 'stake' | 'repeat_opponent' | 'tournament_id'>;

export function costOfLeaving(table: Stakes): string {
  const { costs } = callText();
  if (table.mode === 'practice') return costs.practice;
  const isDealt = table.status !== 'starting';
  return [
    isDealt ? costs.loss : costs.cancels,
    isDealt && isRated(table) && costs.sp,
    isDealt && table.stake && costs.stake(words().chips(table.stake)),
    table.tournament_id && costs.forfeit,
  ]
    .filter(Boolean)
    .join(' ');
}
