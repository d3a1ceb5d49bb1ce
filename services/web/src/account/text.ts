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
    username: 'Username',
    usernameHelp: 'Letters (Turkish ones too), digits and _',
    password: 'Password',
    passwordHelp: 'At least 8 characters',
    birthDate: 'Date of birth',
    gender: 'Gender (optional)',
    genders: { '': 'Prefer not to say', female: 'Woman', male: 'Man', other: 'Other' },
    genderHelp: 'It only opens Has Oda to women, and cannot be changed later.',
    checkBirthDate: 'Is this your date of birth?',
    youEntered: (date: string, age: number) =>
      `You entered ${date}, which makes you ${age}. If that is a mistake, cancel and correct it.`,
    wouldClose: (age: number) =>
      `You must be ${age} or older to play. If the date is right, this guest account is closed and deleted for good.`,
    myBirthDate: 'This is my date of birth',
    dateIsRight: 'Confirm and close the account',
    closed: 'Your account is closed',
    closedBecause: (age: number) =>
      `You must be ${age} or older to play, and the date of birth that you gave makes you younger. Your guest account is being deleted.`,
    banned: 'This account is banned',
    banReason: (why: string) => `Reason: ${why}`,
    bannedUntil: (when: string) => `The ban ends on ${when}.`,
    bannedForGood: 'The ban has no end date.',
    guestGoesOn: 'Your account is kept. Stay signed in on this device, and you can play on then.',
    signInAfterBan: 'Your account is kept. You can sign in again then.',
    banOver: 'The ban is over. You can play again.',
    banOverSignIn: 'The ban is over. Sign in again to play.',
    haveAccount: 'I have an account',
    lookAround: 'Look around as a guest',
    needsAccount: 'This page belongs to your account.',
    behindTheDoor: {
      lounges:
        'Five lounges, from Kahvehane to Divan-ı Hümayun, where matches are played for virtual chips. A new account comes with chips of its own.',
      league: 'Win Sultan Points, and climb week by week from Çırak to Sultan.',
      tournaments: 'Points tournaments and knock-outs, alone or with a partner. Entry is free.',
      friends: 'See which of your friends are here, and invite them to a private room.',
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
    username: 'Kullanıcı adı',
    usernameHelp: 'Harf (Türkçe harfler de olur), rakam ve _',
    password: 'Parola',
    passwordHelp: 'En az 8 karakter',
    birthDate: 'Doğum tarihi',
    gender: 'Cinsiyet (isteğe bağlı)',
    genders: { '': 'Belirtmek istemiyorum', female: 'Kadın', male: 'Erkek', other: 'Diğer' },
    genderHelp: 'Yalnızca Has Oda’yı kadınlara açar; sonradan değiştirilemez.',
    checkBirthDate: 'Doğum tarihin bu mu?',
    youEntered: (date, age) =>
      `Girdiğin tarih ${date}; buna göre ${age} yaşındasın. Yanlışsa vazgeçip düzelt.`,
    wouldClose: (age) =>
      `Oynamak için ${age} yaşını doldurmuş olmalısın. Tarih doğruysa bu misafir hesabı kapatılır ve kalıcı olarak silinir.`,
    myBirthDate: 'Doğum tarihim bu',
    dateIsRight: 'Onayla ve hesabı kapat',
    closed: 'Hesabın kapatıldı',
    closedBecause: (age) =>
      `Oynamak için ${age} yaşını doldurmuş olmalısın; verdiğin doğum tarihine göre daha küçüksün. Misafir hesabın siliniyor.`,
    banned: 'Bu hesap yasaklandı',
    banReason: (why) => `Neden: ${why}`,
    bannedUntil: (when) => `Yasağın bitişi: ${when}.`,
    bannedForGood: 'Yasak süresiz.',
    guestGoesOn:
      'Hesabın duruyor. Bu cihazda oturumunu kapatmazsan yasak bitince kaldığın yerden oynarsın.',
    signInAfterBan: 'Hesabın duruyor. Yasak bitince yeniden giriş yapabilirsin.',
    banOver: 'Yasak bitti. Yeniden oynayabilirsin.',
    banOverSignIn: 'Yasak bitti. Oynamak için yeniden giriş yap.',
    haveAccount: 'Hesabım var',
    lookAround: 'Misafir olarak göz at',
    needsAccount: 'Bu sayfa hesabına özel.',
    behindTheDoor: {
      lounges:
        'Kahvehane’den Divan-ı Hümayun’a, sanal çiple oynanan beş salon. Yeni hesaba hoş geldin çipleri verilir.',
      league: 'Sultan Puanı topla, hafta hafta Çırak’tan Sultan’a yüksel.',
      tournaments: 'Tek başına ya da eşinle puan ve eleme turnuvaları. Katılım ücretsiz.',
      friends: 'Hangi arkadaşının burada olduğunu gör, onu özel odana çağır.',
      limits: 'Hesabınla aylık limit koyabilir, mola verebilir ya da kendini men edebilirsin.',
    },
  },
);
