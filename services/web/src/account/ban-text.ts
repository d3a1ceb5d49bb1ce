import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    banned: 'This account is banned',
    reason: (why: string) => `Reason: ${why}`,
    until: (when: string) => `The ban ends on ${when}.`,
    forGood: 'The ban is for good.',
    cost: 'You cannot play online. If you were in a match, a bot took your seat and it counts as a loss.',
    guestGoesOn: 'Your account is kept. Stay signed in on this device, and you can play on then.',
    signInAfter: 'Your account is kept. You can sign in again when the ban ends.',
    practise: 'Play the bots on this device',
    appeal: 'Write to support, or read its answer',
    lookAgain: 'Check again',
    stillBanned: 'The ban still holds.',
  },
  {
    banned: 'Bu hesap yasaklandı',
    reason: (why) => `Neden: ${why}`,
    until: (when) => `Yasağın bitişi: ${when}.`,
    forGood: 'Yasak süresiz.',
    cost: 'Çevrim içi oynayamazsın. Bir maçtaysan yerine bot oturdu ve maç yenilgi sayıldı.',
    guestGoesOn:
      'Hesabın duruyor. Bu cihazda oturumunu kapatmazsan yasak bitince kaldığın yerden oynarsın.',
    signInAfter: 'Hesabın duruyor. Yasak bitince yeniden giriş yapabilirsin.',
    practise: 'Bu cihazda botlarla oyna',
    appeal: 'Destek ekibine yaz ya da yanıtını oku',
    lookAgain: 'Yeniden kontrol et',
    stillBanned: 'Yasak sürüyor.',
  },
);
