import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    checking: 'Checking the deal…',
    outcomes: {
      proven: 'The deal was fair',
      unproven: 'The deal is not fully proven',
      failed: 'The deal failed its check',
    },
    proven:
      'Your device added its own randomness to the shuffle and has now redone every deal. Nobody steered the cards.',
    gaps: {
      not_witnessed: 'The record agrees with itself, but this device did not see the match begin.',
      own_seed_unused:
        'The cards follow from the record, but this device’s randomness was not part of the shuffle.',
      pledge_not_kept:
        'A player pledged a share of the shuffle and never sent it. That gave someone a choice between deals.',
    },
    faults: {
      commitment: 'The server’s secret is not the one that it promised at the start.',
      pledges: 'The players’ shares of the shuffle are not those that were pledged.',
      decks: 'The cards do not follow from the shuffle.',
      plays: 'The plays in the record break the rules or give another score.',
      cards_seen: 'The record does not hold the cards that you were shown.',
    },
    keepRecord: 'Save the record and send it to the operator.',
    dispute: 'Dispute this match',
    proof: 'The proof',
    proofParts: {
      commitment: 'The server’s promise, made before the deal',
      serverSeed: 'The server’s secret',
      ownSeed: 'This device’s share of the shuffle',
      logHash: 'The fingerprint of the match’s log',
    },
    logHashMeans:
      'Keep the fingerprint for a dispute: a log that was changed later would have another one.',
    replay: 'Replay',
    notYours:
      'Only those who played can open this replay. Ask one of them to share the match with you.',
    back: 'Back to the result',
    previous: 'Previous play',
    next: 'Next play',
    run: 'Play',
    pause: 'Pause',
    position: 'Position in the match',
    viewpoint: 'Seen from',
    allOpen: 'All cards open',
    progress: (hand: number, plays: number) =>
      plays ? `Hand ${hand}, play ${plays}` : `Hand ${hand}`,
    player: (seat: number) => `Bot ${seat}`,
  },
  {
    checking: 'Dağıtım denetleniyor…',
    outcomes: {
      proven: 'Dağıtım adildi',
      unproven: 'Dağıtım tam kanıtlanamadı',
      failed: 'Dağıtım denetimden geçemedi',
    },
    proven:
      'Cihazın karıştırmaya kendi rastgeleliğini kattı ve şimdi bütün elleri yeniden dağıtıp denetledi. Kâğıtları kimse yönlendirmedi.',
    gaps: {
      not_witnessed: 'Kayıt kendi içinde tutarlı, ama bu cihaz maçın başlangıcını görmedi.',
      own_seed_unused:
        'Kâğıtlar kayıtla uyuşuyor, ama bu cihazın rastgeleliği karıştırmaya katılmadı.',
      pledge_not_kept:
        'Bir oyuncu karıştırmaya katkı sözü verdi ama göndermedi. Bu, birine dağıtımlar arasında seçim şansı verdi.',
    },
    faults: {
      commitment: 'Sunucunun gizli sayısı, başta söz verdiği sayı değil.',
      pledges: 'Oyuncuların karıştırmaya katkıları, söz verilenlerle aynı değil.',
      decks: 'Kâğıtlar karıştırmanın sonucuyla uyuşmuyor.',
      plays: 'Kayıttaki hamleler kurallara aykırı ya da başka bir skor veriyor.',
      cards_seen: 'Kayıttaki kâğıtlar sana gösterilenlerle aynı değil.',
    },
    keepRecord: 'Kaydı indir ve işletmeciye gönder.',
    dispute: 'Bu maça itiraz et',
    proof: 'Kanıt',
    proofParts: {
      commitment: 'Sunucunun dağıtımdan önce verdiği söz',
      serverSeed: 'Sunucunun gizli sayısı',
      ownSeed: 'Bu cihazın karıştırmaya katkısı',
      logHash: 'Maç günlüğünün parmak izi',
    },
    logHashMeans: 'İtiraz için parmak izini sakla: günlük sonradan değişirse izi de değişir.',
    replay: 'Maç tekrarı',
    notYours: 'Bu tekrarı yalnızca oynayanlar açabilir. Birinden maçı seninle paylaşmasını iste.',
    back: 'Sonuca dön',
    previous: 'Önceki hamle',
    next: 'Sonraki hamle',
    run: 'Oynat',
    pause: 'Duraklat',
    position: 'Maçtaki konum',
    viewpoint: 'Kimin gözünden',
    allOpen: 'Bütün kâğıtlar açık',
    progress: (hand: number, plays: number) =>
      plays ? `${hand}. el, ${plays}. hamle` : `${hand}. el`,
    player: (seat: number) => `Bot ${seat}`,
  },
);
