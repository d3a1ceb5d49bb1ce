import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    lead: 'These hold back play for chips, here and in the other games of your account. A break or an exclusion also closes tournaments, as their prizes are chips. Practice, Quick Play and private games stay open.',
    monthlyLimit: 'Monthly limit',
    limitNote: (wait: string) =>
      `The most that you may stake in a month, won or lost. Lowering it acts at once. Raising it takes ${wait}.`,
    noLimit: 'No limit',
    aMonth: (chips: string) => `${chips} a month`,
    staked: (chips: string, when: string) =>
      `Staked this month: ${chips}. The count starts again: ${when}`,
    bothLimits: (house: string, own: string) =>
      `The stricter one holds. The house’s: ${house}. Yours: ${own}.`,
    pending: (limit: string, when: string) => `From ${when}: ${limit}`,
    keepLimit: 'Keep my present limit',
    newLimit: 'New limit, in chips',
    unreadable: (most: string) => `Write a whole number from 0 to ${most}.`,
    setLimit: 'Set the limit',
    removeLimit: 'Remove my limit',
    actsNow: (wait: string) => `It acts at once. Raising or removing it later will take ${wait}.`,
    actsLater: (wait: string) =>
      `It acts in ${wait}. Until then your present limit holds, and you can change your mind.`,
    confirm: 'Confirm',
    howLong: 'For how long',
    whatItDoes: (length: string) =>
      `From now, for ${length}, you will not be able to sit at a table for chips or enter a tournament. Nobody can end it early, not even support.`,
    neverSooner: (when: string) => `It will not end sooner than the one that you have now: ${when}`,
    entriesGo: (count: number): string =>
      count === 1 ? 'You will lose this entry:' : 'You will lose these entries:',
    roundsGo:
      'You will miss the rounds that fall in this time. If those are all that you have left, you lose your place in the table.',
    pointsGo: 'The points that you have won in it go too.',
    pairEnds: (name: string) =>
      `Your pair with ${name} ends. They are told that you withdrew, but not why.`,
    understood: 'I understand that this cannot be undone',
    break: {
      title: 'Break',
      note: 'A few days away from the lounges and tournaments.',
      begin: 'Take a break',
      running: (until: string) => `You are on a break until ${until}.`,
    },
    exclusion: {
      title: 'Self-exclusion',
      note: 'For when a break is not enough. The account cannot be deleted while it lasts.',
      begin: 'Exclude myself',
      running: (until: string) => `You are excluded until ${until}.`,
    },
    help: 'If playing has stopped being fun, talk to somebody you trust, or to your doctor. In Türkiye, Yeşilay’s counselling line is 115.',
  },
  {
    lead: 'Bunlar, burada ve hesabının öteki oyunlarında çipli oyunu sınırlar. Mola ve kendini men etme, ödülleri çip olduğu için turnuvaları da kapatır. Alıştırma, Hemen Oyna ve özel odalar açık kalır.',
    monthlyLimit: 'Aylık limit',
    limitNote: (wait) =>
      `Kazansan da kaybetsen de bir ayda masaya koyabileceğin en çok çip. Düşürmek hemen geçerli olur, yükseltmek ${wait} sürer.`,
    noLimit: 'Limit yok',
    aMonth: (chips) => `Ayda ${chips}`,
    staked: (chips, when) => `Bu ay masaya konan: ${chips}. Sayacın sıfırlanması: ${when}`,
    bothLimits: (house, own) => `Düşük olan geçerlidir. İşletmeninki: ${house}. Seninki: ${own}.`,
    pending: (limit, when) => `${when} itibarıyla: ${limit}`,
    keepLimit: 'Şimdiki limitim kalsın',
    newLimit: 'Yeni limit (çip)',
    unreadable: (most) => `0 ile ${most} arasında bir tam sayı yaz.`,
    setLimit: 'Limiti koy',
    removeLimit: 'Limitimi kaldır',
    actsNow: (wait) => `Hemen geçerli olur. Sonradan yükseltmek ya da kaldırmak ${wait} sürer.`,
    actsLater: (wait) =>
      `${wait} sonra geçerli olur. O zamana dek şimdiki limitin sürer; istersen vazgeçebilirsin.`,
    confirm: 'Onayla',
    howLong: 'Süre',
    whatItDoes: (length) =>
      `Şu andan itibaren ${length} boyunca çipli bir masaya oturamayacak, turnuvalara katılamayacaksın. Bu süreyi destek ekibi dahil kimse kısaltamaz.`,
    neverSooner: (when) => `Şimdiki süreden daha erken bitmez: ${when}`,
    entriesGo: (count) =>
      count === 1 ? 'Şu turnuva kaydın silinecek:' : 'Şu turnuva kayıtların silinecek:',
    roundsGo:
      'Bu süreye denk gelen turlarda oynayamazsın. Başka turun kalmıyorsa puan durumundaki yerini de kaybedersin.',
    pointsGo: 'Orada topladığın puanlar da gider.',
    pairEnds: (name) =>
      `${name} ile eşliğin biter. Çekildiğin kendisine bildirilir, nedeni bildirilmez.`,
    understood: 'Bunun geri alınamayacağını anlıyorum',
    break: {
      title: 'Mola',
      note: 'Salonlardan ve turnuvalardan birkaç gün uzak kal.',
      begin: 'Mola ver',
      running: (until) => `Moladasın. Bitiş: ${until}`,
    },
    exclusion: {
      title: 'Kendini men etme',
      note: 'Mola yetmiyorsa. Bu süre dolmadan hesap silinemez.',
      begin: 'Kendimi men et',
      running: (until) => `Çipli oyunlar sana kapalı. Bitiş: ${until}`,
    },
    help: 'Oyun keyif vermez olduysa güvendiğin biriyle ya da doktorunla konuş. Yeşilay’ın danışma hattı: 115.',
  },
);
