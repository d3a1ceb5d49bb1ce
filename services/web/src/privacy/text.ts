import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    passwordNote: 'Changing it signs you out on every other device.',
    noneYet: 'Set one to sign in by name too. It signs you out on every other device.',
    set: 'Set a password',
    isSet: 'Your password is set.',
    present: 'Present password',
    next: 'New password',
    change: 'Change the password',
    changed: 'Your password is changed.',
    yourData: 'Your data',
    dataNote: 'One file with all that we keep about you: account, chips, matches and chat.',
    download: 'Download my data',
    deletion: 'Delete the account',
    deletionNote: 'It waits until your stakes are settled and any self-exclusion has run out.',
    delete: 'Delete my account',
    whatIsLost:
      'Your name, personal details and messages are erased, and your chips, level, Sultan Points, friends and tournament entries are lost. The records of matches and chips stay, with no name on them.',
    understood: 'I understand that this cannot be undone',
    deleteForGood: 'Delete for good',
    deleted: 'Your account is deleted.',
    afterExclusion: (date: string) =>
      `Your account will be deleted when your self-exclusion ends, on ${date}.`,
    afterStakes: 'Your account will be deleted as soon as your stakes are settled.',
    keep: 'Keep my account',
  },
  {
    passwordNote: 'Değiştirince öteki bütün cihazlarda oturumun kapanır.',
    noneYet:
      'Parolan yok. Belirlersen adınla da giriş yapabilirsin. Öteki cihazlarda oturumun kapanır.',
    set: 'Parola belirle',
    isSet: 'Parolan belirlendi.',
    present: 'Şimdiki parola',
    next: 'Yeni parola',
    change: 'Parolayı değiştir',
    changed: 'Parolan değişti.',
    yourData: 'Verilerin',
    dataNote: 'Hakkında sakladığımız her şey tek dosyada: hesap, çipler, maçlar ve sohbet.',
    download: 'Verilerimi indir',
    deletion: 'Hesabı sil',
    deletionNote: 'Masadaki çiplerin hesaplanana ve varsa men süren dolana kadar bekler.',
    delete: 'Hesabımı sil',
    whatIsLost:
      'Adın, kişisel bilgilerin ve mesajların silinir; çiplerin, seviyen, Sultan Puanların, arkadaşların ve turnuva kayıtların kaybolur. Maç ve çip kayıtları adsız olarak kalır.',
    understood: 'Bunun geri alınamayacağını anlıyorum',
    deleteForGood: 'Kalıcı olarak sil',
    deleted: 'Hesabın silindi.',
    afterExclusion: (date) => `Hesabın, men süren dolunca ${date} tarihinde silinecek.`,
    afterStakes: 'Hesabın, masadaki çiplerin hesaplanır hesaplanmaz silinecek.',
    keep: 'Hesabım kalsın',
  },
);
