/** What a push says, as a title and a line. It names nobody, since it shows on a locked screen. */
type Wording = [title: string, body: string];

const en = {
  check_in: ['Check-in is open', 'Check in now to keep your place in the tournament.'],
  tournament_call: ['Your tournament match is next', 'Come now, or you may forfeit it.'],
  tournament_table: ['Your tournament table is ready', 'Tap to take your seat.'],
  invitation: ['A friend invites you to a table', 'Tap to see the invitation.'],
  challenge: ['A friend challenges you to a match', 'Tap to answer before it runs out.'],
  table: ['Your table is ready', 'Tap to take your seat.'],
} satisfies Record<string, Wording>;

const tr: typeof en = {
  check_in: ['Yoklama başladı', 'Turnuvadaki yerini korumak için hemen yoklamaya katıl.'],
  tournament_call: ['Turnuvada sıra senin maçında', 'Hemen gel, yoksa hükmen yenilebilirsin.'],
  tournament_table: ['Turnuva masan hazır', 'Yerine geçmek için dokun.'],
  invitation: ['Bir arkadaşın seni masaya çağırıyor', 'Daveti görmek için dokun.'],
  challenge: ['Bir arkadaşın sana meydan okuyor', 'Süresi dolmadan yanıtlamak için dokun.'],
  table: ['Masan hazır', 'Yerine geçmek için dokun.'],
};

const NEWS = { en: 'There is news for you.', tr: 'Sana bir haber var.' };

/** A newer server may send more kinds. */
export function wording(kind: string, language: 'tr' | 'en', siteName = 'Pişti'): Wording {
  const all = { en, tr }[language];
  return Object.hasOwn(all, kind) ? all[kind as keyof typeof all] : [siteName, NEWS[language]];
}
