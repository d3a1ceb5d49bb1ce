import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    xp: (xp: string, more: string) => `${xp} XP · ${more} more to the next level`,
    vipUntil: (date: string) => `VIP until ${date}`,
    vipNote:
      'VIP members pay less commission, may sit in Has Oda, may speak at the table, and have a frame and a card back of their own. The house grants it. It changes nothing in the cards.',
    guestNote:
      'You are playing as a guest. Choose a name and a password to keep this account and use it on other devices.',
    signOut: 'Sign out',
    signOutForGood: 'Sign out for good',
    signOutAnyway: 'Sign out anyway',
    guestSignOut:
      'A guest who signs out cannot get this account back without its recovery code. Its level, matches and friends are then lost.',
    unknownSignOut:
      'The server has not said whose account this is. If you are a guest, you cannot get this account back.',
    seatedSignOut:
      'You have a seat at a table. Unless you come back to it at once, a bot takes it, and you lose the match and any stake.',
    waitingSignOut: 'You lose your place in the queue or the room.',
    spNote: 'They move with Quick Play and lounge matches. Beating a stronger player brings more.',
    rank: 'Overall',
    statistics: 'Statistics',
    played: 'Matches played',
    won: (share: string) => `Won (${share})`,
    handsWon: 'Hands won',
    byMode: 'By kind of match',
    mode: 'Kind',
    nothingPlayed: 'Your figures begin with your first online match.',
    looksNote: 'They change looks only. New levels open more of them.',
    cardBacks: 'Card backs',
    frames: 'Frames',
    inUse: 'In use',
  },
  {
    xp: (xp, more) => `${xp} XP · sonraki seviyeye ${more} kaldı`,
    vipUntil: (date) => `${date} tarihine kadar VIP`,
    vipNote:
      'VIP üyeler daha az komisyon öder, Has Oda’ya oturabilir, masada sesli konuşabilir; kendilerine özel çerçeve ve kâğıt sırtları vardır. Üyeliği işletme verir. Kâğıtlara hiçbir etkisi yoktur.',
    guestNote:
      'Misafir olarak oynuyorsun. Hesabını korumak ve başka cihazlarda kullanmak için bir ad ve parola seç.',
    signOut: 'Çıkış yap',
    signOutForGood: 'Yine de çıkış yap',
    signOutAnyway: 'Yine de çıkış yap',
    guestSignOut:
      'Çıkış yapan misafir, kurtarma kodu yoksa bu hesaba bir daha dönemez. Seviyen, maçların ve arkadaşların kaybolur.',
    unknownSignOut:
      'Bu hesabın kime ait olduğu sunucudan öğrenilemedi. Misafirsen bu hesaba bir daha dönemezsin.',
    seatedSignOut:
      'Bir masada yerin var. Hemen dönmezsen yerine bot oturur; maçı ve koyduğun çipleri kaybedersin.',
    waitingSignOut: 'Sıradaki ya da odadaki yerini kaybedersin.',
    spNote: 'Hemen Oyna ve salon maçlarıyla değişir. Güçlü rakibi yenmek daha çok kazandırır.',
    rank: 'Genel sıra',
    statistics: 'İstatistikler',
    played: 'Oynanan maç',
    won: (share) => `Galibiyet (${share})`,
    handsWon: 'Kazanılan el',
    byMode: 'Maç türüne göre',
    mode: 'Tür',
    nothingPlayed: 'İstatistiklerin ilk çevrim içi maçınla başlar.',
    looksNote: 'Yalnızca görünüşü değiştirir. Seviye atladıkça yenileri açılır.',
    cardBacks: 'Kâğıt sırtları',
    frames: 'Çerçeveler',
    inUse: 'Seçili',
  },
);
