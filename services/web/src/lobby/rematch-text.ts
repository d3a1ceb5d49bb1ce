import { bilingual } from '../i18n/bilingual';

export const rematchText = bilingual(
  {
    ask: 'Rematch',
    accept: 'Accept the rematch',
    acceptShort: 'Accept',
    decline: 'No, thanks',
    withdraw: 'Withdraw',
    offered: 'A rematch is on offer.',
    sameTerms: 'Same players, same terms.',
    asked: 'You have asked for a rematch.',
    waiting: 'Waiting for the others…',
    off: {
      declined: 'The rematch was turned down.',
      moved_on: 'No rematch: a player has moved on to another game.',
      ran_out: 'The time for a rematch has run out.',
      called_off: 'The rematch could not be started.',
      maintenance: 'No rematch can start during maintenance.',
    },
  },
  {
    ask: 'Rövanş',
    accept: 'Rövanşı kabul et',
    acceptShort: 'Kabul et',
    decline: 'İstemiyorum',
    withdraw: 'Vazgeç',
    offered: 'Rövanş teklifi var.',
    sameTerms: 'Aynı oyuncular, aynı koşullar.',
    asked: 'Rövanş istedin.',
    waiting: 'Diğerleri bekleniyor…',
    off: {
      declined: 'Rövanş kabul edilmedi.',
      moved_on: 'Rövanş yok: bir oyuncu başka oyuna geçti.',
      ran_out: 'Rövanş için süre doldu.',
      called_off: 'Rövanş başlatılamadı.',
      maintenance: 'Bakım sırasında rövanş başlatılamaz.',
    },
  },
);
