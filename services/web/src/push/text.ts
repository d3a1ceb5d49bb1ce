import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    title: 'Notify this device',
    about: 'Even when the app is closed. A notification never shows a name.',
    sorts: {
      tournament: 'A tournament calls me',
      invitation: 'A friend invites or challenges me',
      table: 'A table is found for me',
    },
    obstacles: {
      needsInstalling:
        'On an iPhone or iPad, notifications need the installed app. Tap Share, then Add to Home Screen, and sign in there.',
      unsupported: 'This browser cannot show notifications from this site.',
      refused:
        'Notifications from this site are blocked. You can allow them in your browser’s or phone’s settings.',
      off: 'This server does not send notifications.',
    },
    notAllowed: 'Notifications stay off until you allow them when the browser asks.',
    failed: 'The browser could not set up notifications. Check your connection and try again.',
    offer: 'Shall we notify this device when check-in opens and when your match is called?',
    accept: 'Notify me',
    decline: 'No, thanks',
    accepted: 'This device will be notified. You can change that in Settings.',
  },
  {
    title: 'Bu cihaza bildirim gönder',
    about: 'Uygulama kapalıyken de gelir. Bildirimde kimsenin adı görünmez.',
    sorts: {
      tournament: 'Turnuvaya çağrıldığımda',
      invitation: 'Bir arkadaşım davet ettiğinde ya da meydan okuduğunda',
      table: 'Masam bulunduğunda',
    },
    obstacles: {
      needsInstalling:
        'iPhone ve iPad’de bildirim için uygulamayı yüklemelisin. Paylaş’a, sonra Ana Ekrana Ekle’ye dokun ve orada giriş yap.',
      unsupported: 'Bu tarayıcı sitenin bildirimlerini gösteremiyor.',
      refused:
        'Bu sitenin bildirimleri engellenmiş. Tarayıcının ya da telefonunun ayarlarından izin verebilirsin.',
      off: 'Bu sunucu bildirim göndermiyor.',
    },
    notAllowed: 'Tarayıcı sorduğunda izin vermezsen bildirimler kapalı kalır.',
    failed: 'Tarayıcı bildirimleri açamadı. Bağlantını kontrol edip yeniden dene.',
    offer: 'Yoklama başladığında ve maçına çağrıldığında bu cihaza bildirim gönderelim mi?',
    accept: 'Bana haber ver',
    decline: 'Gerek yok',
    accepted: 'Bu cihaza bildirim gelecek. İstersen Ayarlar’dan değiştirebilirsin.',
  },
);
