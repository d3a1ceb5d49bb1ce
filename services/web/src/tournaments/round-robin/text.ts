import { bilingual } from '../../i18n/bilingual';

export const text = bilingual(
  {
    evening: 'All rounds in one evening',
    nights: (days: number) =>
      ({ 1: 'A night every day', 7: 'A night every week' })[days] ?? `A night every ${days} days`,
    roundsANight: (count: number) => `${count} rounds a night`,
    twoLegs: 'everybody meets twice',

    entered: 'You are entered. There is no check-in: come at the start, and you will be seated.',
    nextAt: (round: number, when: string) => `Your next match is in round ${round}: ${when}`,
    next: (round: number) =>
      `Your match is in round ${round}. Keep the app open, and you will be taken to your table.`,
    replaced: 'A bot has your seat in this match. You are still in.',
    allPlayed: 'You have no match left. The places are final once the others have finished.',
    withdrawn: 'You have withdrawn. The matches that you played stand.',
    neverCame: 'The tournament is over. You came to no match, so you have no place.',

    retire: 'Withdraw',
    retireTitle: 'Withdraw from the tournament?',
    retireAlone:
      'Your opponents win all the matches that you have left, and you get no place and no prize. You cannot come back.',
    retirePaired: (partner: string) =>
      `You get no place and no prize, and cannot come back. ${partner} is told, and plays on with a bot in your seat.`,

    absent: 'I can’t come',
    absentFrom: (round: number) => `I can’t come to round ${round}`,
    absentTitle: (round: number) => `Miss round ${round}?`,
    absentCosts: {
      2: 'Your opponent wins this match and need not come. You get no points for it, and play your other matches as planned. This cannot be undone.',
      4: 'Your partner is told, and plays this match with a bot in your seat. If neither of you comes, your opponents win it. This cannot be undone.',
    },
    absentAction: 'Miss this round',

    table: 'Standings',
    crossTable: 'Standings and cross table',
    tableNote: 'Read along a row for its results. Each column is the opponent with that number.',
    sides: { 2: 'Player', 4: 'Pair' },
    points: 'Points',
    pointsShort: 'Pts',
    record: (won: number, lost: number, difference: string) => `${won}W ${lost}L · ${difference}`,
    recordInWords: (won: number, lost: number, difference: string) =>
      `${won} won, ${lost} lost, score difference ${difference}`,
    unranked: 'No place',
    against: (names: string) => `Against ${names}`,
    endings: {
      won: 'Won',
      lost: 'Lost',
      missed: 'Missed',
      void: 'Void',
      playing: 'Being played',
      coming: 'Not played',
    },
    forfeitShort: 'w/o',
    roundShort: (round: number) => `R${round}`,
    aheadBy: {
      head_to_head: 'the matches between the level sides',
      difference: 'score difference',
      scored: 'total score',
      seed: 'seeding',
    },
    tie: (ahead: string, behind: string, reason: string) =>
      `${ahead} before ${behind}, on ${reason}.`,

    fixtures: 'Matches',
    show: 'Show',
    lists: { round: 'By round', mine: 'My matches' },
    round: (round: number) => `Round ${round}`,
    roundOf: (round: number, rounds: number) => `Round ${round} of ${rounds}`,
    earlier: 'Earlier round',
    later: 'Later round',
    follows: 'After the round before',
    rests: (names: string) => `Bye: ${names}`,
    youRest: 'You have a bye.',
    won: 'won',
    notes: {
      seating: 'About to start',
      paused: 'Waits for maintenance to end',
      playing: 'Being played',
      cancelled: 'Not played',
      forfeit: 'By forfeit',
      no_show: 'By forfeit',
      void: 'Void: no points',
      nobody: 'Both sides forfeited',
      withoutMe: 'A bot takes your seat',
    } as Record<string, string>,
    open: 'Details',
    openMatch: (names: string) => `Details: ${names}`,
  },
  {
    evening: 'Bütün turlar aynı akşam',
    nights: (days) =>
      ({ 1: 'Her gün bir lig gecesi', 7: 'Her hafta bir lig gecesi' })[days] ??
      `${days} günde bir lig gecesi`,
    roundsANight: (count) => `gecede ${count} tur`,
    twoLegs: 'rövanşlı',

    entered: 'Kayıtlısın. Yoklama yok; başlangıç saatinde gel, seni masana oturtalım.',
    nextAt: (round, when) => `Sıradaki maçın ${round}. turda: ${when}`,
    next: (round) => `Maçın ${round}. turda. Uygulama açık kalsın, seni masana götüreceğiz.`,
    replaced: 'Bu maçta yerine bot oturuyor. Turnuvan devam ediyor.',
    allPlayed: 'Maçın kalmadı. Ötekiler de bitirince sıralama kesinleşir.',
    withdrawn: 'Turnuvadan çekildin. Oynadığın maçlar geçerli.',
    neverCame: 'Turnuva bitti. Hiçbir maça gelmediğin için sıralamaya giremedin.',

    retire: 'Turnuvadan çekil',
    retireTitle: 'Turnuvadan çekilecek misin?',
    retireAlone:
      'Kalan bütün maçlarını rakiplerin kazanır; sıralamaya giremez, ödül alamazsın. Geri dönemezsin.',
    retirePaired: (partner) =>
      `Sıralamaya giremez, ödül alamaz ve geri dönemezsin. Eşin ${partner} haberdar edilir ve yerine oturan botla devam eder.`,

    absent: 'Gelemem',
    absentFrom: (round) => `Gelemem: ${round}. tur`,
    absentTitle: (round) => `${round}. tura gelmeyecek misin?`,
    absentCosts: {
      2: 'Bu maçı rakibin kazanır, onun da gelmesi gerekmez. Sen bu maçtan puan alamazsın, öteki maçlarını oynarsın. Bu geri alınamaz.',
      4: 'Eşine haber verilir, bu maçı yerine oturan botla oynar. İkiniz de gelmezseniz rakipleriniz kazanır. Bu geri alınamaz.',
    },
    absentAction: 'Bu tura gelmeyeceğim',

    table: 'Puan durumu',
    crossTable: 'Puan durumu ve çapraz tablo',
    tableNote: 'Sonuçlar satır boyunca okunur. Her sütun, o numaradaki rakibi gösterir.',
    sides: { 2: 'Oyuncu', 4: 'Çift' },
    points: 'Puan',
    pointsShort: 'P',
    record: (won, lost, difference) => `${won}G ${lost}M · ${difference}`,
    recordInWords: (won, lost, difference) =>
      `${won} galibiyet, ${lost} mağlubiyet, sayı farkı ${difference}`,
    unranked: 'Sıralama dışı',
    against: (names) => `Rakip: ${names}`,
    endings: {
      won: 'Kazandı',
      lost: 'Kaybetti',
      missed: 'Hükmen kaybetti',
      void: 'Geçersiz',
      playing: 'Oynanıyor',
      coming: 'Oynanmadı',
    },
    forfeitShort: 'hük.',
    roundShort: (round) => `${round}. tur`,
    aheadBy: {
      head_to_head: 'aralarındaki maçlara',
      difference: 'sayı farkına',
      scored: 'toplam sayıya',
      seed: 'seri başı sırasına',
    },
    tie: (ahead, behind, reason) => `${ahead} ile ${behind} eşit puanda; sıra ${reason} göre.`,

    fixtures: 'Fikstür',
    show: 'Göster',
    lists: { round: 'Tur tur', mine: 'Maçlarım' },
    round: (round) => `${round}. tur`,
    roundOf: (round, rounds) => `${round}. tur / ${rounds}`,
    earlier: 'Önceki tur',
    later: 'Sonraki tur',
    follows: 'Önceki tur bitince',
    rests: (names) => `Bay: ${names}`,
    youRest: 'Bu turu bay geçiyorsun.',
    won: 'kazandı',
    notes: {
      seating: 'Başlamak üzere',
      paused: 'Bakımın bitmesini bekliyor',
      playing: 'Oynanıyor',
      cancelled: 'Oynanmadı',
      forfeit: 'Hükmen',
      no_show: 'Hükmen',
      void: 'Geçersiz: puan yok',
      nobody: 'İki taraf da hükmen yenik',
      withoutMe: 'Yerine bot oturur',
    },
    open: 'Ayrıntılar',
    openMatch: (names) => `Ayrıntılar: ${names}`,
  },
);
