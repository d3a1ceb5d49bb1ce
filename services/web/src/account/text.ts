import { bilingual } from '../i18n/bilingual';
import type { ScreenName } from '../i18n/words';

export const text = bilingual(
  {
    welcome: 'Pull up a chair',
    guestConsent: (age: number) =>
      `By going on you confirm that you are ${age} or older and accept the Terms. Nothing here has money value.`,
    readTerms: 'Read the Terms',
    asGuest: (age: number) => `I am ${age}+ and accept: play as a guest`,
    newTerms: 'The Terms have changed',
    accept: 'I accept the Terms',
    version: (version: string | number) => `Version ${version}`,
    banOver: 'The ban is over. You can play again.',
    banIsOver: 'The ban is over',
    sessionEnded: 'Your session has ended',
    endings: {
      member:
        'You were signed out here, perhaps from another tab or device, or because the password was changed or the account deleted.',
      guest:
        'This guest was signed out or deleted, or its time ran out. Unless it was deleted, its recovery code brings it back.',
      ban: 'Sign in again to play.',
    },
    membersPlay: 'Playing with others needs a full account here.',
    signUp: {
      open: '',
      invite: 'New members join by invitation.',
      closed: 'This site takes no new members.',
    },
    joinThrough: (provider: string) => `New members join with their ${provider} account.`,
    haveAccount: 'I have an account',
    useCode: 'Use a recovery code',
    lookAround: 'Look around as a guest',
    needsAccount: 'This page belongs to your account.',
    behindTheDoor: {
      lounges:
        'Five lounges, from Kahvehane to Divan-ı Hümayun, where matches are played for virtual chips. A new account comes with chips of its own.',
      league: 'Win Sultan Points, and climb week by week from Çırak to Sultan.',
      tournaments:
        'Points tournaments, knock-outs and round robins, alone or with a partner. Entry is free.',
      friends: 'See which of your friends are here, and invite them to a private room.',
      watch: 'Watching others play needs an account.',
      limits:
        'With an account you can limit what you stake in a month, take a break, or exclude yourself.',
    } as Partial<Record<ScreenName, string>>,
  },
  {
    welcome: 'Bir sandalye çek',
    guestConsent: (age) =>
      `Devam ederek ${age} yaşını doldurduğunu onaylar ve Koşulları kabul edersin. Buradaki hiçbir şeyin para değeri yoktur.`,
    readTerms: 'Koşulları oku',
    asGuest: (age) => `${age}+ yaşındayım, kabul: misafir olarak oyna`,
    newTerms: 'Koşullar değişti',
    accept: 'Koşulları kabul ediyorum',
    version: (version) => `Sürüm ${version}`,
    banOver: 'Yasak bitti. Yeniden oynayabilirsin.',
    banIsOver: 'Yasak bitti',
    sessionEnded: 'Oturumun sona erdi',
    endings: {
      member:
        'Başka bir sekmeden ya da cihazdan çıkış yapılmış, parola değiştirilmiş ya da hesap silinmiş olabilir.',
      guest:
        'Bu misafir hesabından çıkış yapıldı, hesap silindi ya da süresi doldu. Silinmediyse kurtarma koduyla geri getirebilirsin.',
      ban: 'Oynamak için yeniden giriş yap.',
    },
    membersPlay: 'Burada başkalarıyla oynamak için kalıcı hesap gerekir.',
    signUp: {
      open: '',
      invite: 'Yeni üyeler davetle katılır.',
      closed: 'Bu site yeni üye almıyor.',
    },
    joinThrough: (provider) => `Yeni üyeler ${provider} hesabıyla katılır.`,
    haveAccount: 'Hesabım var',
    useCode: 'Kurtarma kodunu kullan',
    lookAround: 'Misafir olarak göz at',
    needsAccount: 'Bu sayfa hesabına özel.',
    behindTheDoor: {
      lounges:
        'Kahvehane’den Divan-ı Hümayun’a, sanal çiple oynanan beş salon. Yeni hesaba hoş geldin çipleri verilir.',
      league: 'Sultan Puanı topla, hafta hafta Çırak’tan Sultan’a yüksel.',
      tournaments: 'Tek başına ya da eşinle puan, eleme ve lig usulü turnuvalar. Katılım ücretsiz.',
      friends: 'Hangi arkadaşının burada olduğunu gör, onu özel odana çağır.',
      watch: 'Başkalarının maçını canlı izlemek için bir hesap gerekir.',
      limits: 'Hesabınla aylık limit koyabilir, mola verebilir ya da kendini men edebilirsin.',
    },
  },
);
