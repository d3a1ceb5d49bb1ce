import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    inviteCode: 'Invite code',
    inviteHelp: 'This site is by invitation. Open the link that you were sent, or paste it here.',
    inviteIsGood: 'Your invite is good. Welcome!',
    username: 'Username',
    usernameHelp: 'Letters (Turkish ones too), digits and _',
    password: 'Password',
    passwordHelp: 'At least 8 characters, and not easy to guess',
    forgot: 'Forgot your password? Lost your account?',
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
    kept: (name: string) => `Your account is kept. Its name is ${name}.`,
    signedIn: 'You are signed in',
    signOutFirst: 'To use another account, sign out first.',
    goOn: 'Stay signed in',
    guestIsLost: (name: string) =>
      `You are playing as the guest ${name}. If you sign in to another account, this one is lost for good, with its level, matches and friends, unless you have kept its recovery code.`,
    bannedGuestIsLost:
      'A banned guest is signed in on this device. If you sign in to another account, the guest’s is lost for good, unless you have kept its recovery code.',
    mayBeLost:
      'Somebody is signed in on this device, and the server has not said who. If that is a guest, signing in loses the guest’s account for good.',
    leaveThisAccount: 'Leave this account?',
    signInAnyway: 'Sign in anyway',
  },
  {
    inviteCode: 'Davet kodu',
    inviteHelp: 'Bu siteye davetle girilir. Sana gönderilen bağlantıyı aç ya da buraya yapıştır.',
    inviteIsGood: 'Davetin geçerli. Hoş geldin!',
    username: 'Kullanıcı adı',
    usernameHelp: 'Harf (Türkçe harfler de olur), rakam ve _',
    password: 'Parola',
    passwordHelp: 'En az 8 karakter, kolay tahmin edilmeyen',
    forgot: 'Parolanı mı unuttun? Hesabını mı kaybettin?',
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
    kept: (name) => `Hesabın artık kalıcı. Kullanıcı adın: ${name}`,
    signedIn: 'Oturumun açık',
    signOutFirst: 'Başka bir hesap kullanmak için önce çıkış yap.',
    goOn: 'Bu hesapla devam et',
    guestIsLost: (name) =>
      `${name} adıyla misafir olarak oynuyorsun. Kurtarma kodunu saklamadıysan, başka bir hesaba girince bu hesap seviyesi, maçları ve arkadaşlarıyla birlikte kalıcı olarak kaybolur.`,
    bannedGuestIsLost:
      'Bu cihazda yasaklı bir misafirin oturumu açık. Kurtarma kodunu saklamadıysan, başka bir hesaba girince o hesap kalıcı olarak kaybolur.',
    mayBeLost:
      'Bu cihazda açık bir oturum var, ama kime ait olduğu sunucudan öğrenilemedi. Bir misafirinse, giriş yapınca o hesap kalıcı olarak kaybolur.',
    leaveThisAccount: 'Bu hesaptan çıkılsın mı?',
    signInAnyway: 'Yine de giriş yap',
  },
);
