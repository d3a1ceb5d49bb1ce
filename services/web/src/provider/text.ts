import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    signingIn: 'Signing in',
    notSignedIn: 'That did not work',
    notBegunHere: 'This sign-in was not begun in this browser, or is already over. Start again.',
    denied: 'The sign-in was cancelled or not allowed. Nothing has changed.',
    failed: 'The sign-in service could not sign you in. Try again later.',
    startAgain: 'Start again',
    goBack: 'Go back',
    withPassword: 'Sign in with a password',
    firstVisit: (provider: string) =>
      `You are signed in at ${provider}. A few more details, and you can play.`,
    linkInstead: (provider: string) =>
      `If you already play here with a password, sign in with it, and then link ${provider} from your account’s page.`,
    useAnother: (provider: string) => `Use another ${provider} account`,
    hasPlayer: (provider: string) => `This ${provider} account already has a player here.`,
    linkTo: (provider: string) => `Link to ${provider}`,
    giveYourPassword: (name: string, provider: string) =>
      `Give the password of ${name}. After that, the ${provider} account that you just used can sign in as this player.`,
    linked: (provider: string) => `Your account is linked to ${provider}.`,
    notLinked: (provider: string) =>
      `Link your ${provider} account, and you can sign in with it too.`,
    linkedSince: (date: string) => `Linked since ${date}. You can sign in with it.`,
    onlyWayIn: 'It is your only way in. To unlink it, set a password first.',
    unlink: 'Unlink',
    unlinkFrom: (provider: string) => `Unlink from ${provider}`,
    unlinkCost: (provider: string) =>
      `You will sign in with your password only, and every other device is signed out. Other games that use ${provider} will no longer share this account.`,
    unlinked: 'The link is removed.',
    yourPassword: 'Your password',
    confirmFirst: (provider: string) =>
      `You have no password here, so first confirm at ${provider} that it is you.`,
    confirmWith: (provider: string) => `Confirm with ${provider}`,
    cannotConfirm:
      'You have no password, and the service that you signed in with is no longer offered. Ask support for a link that sets a password.',
    confirmed: 'Confirmed. You can go on now.',
  },
  {
    signingIn: 'Giriş yapılıyor',
    notSignedIn: 'İşlem tamamlanamadı',
    notBegunHere: 'Bu giriş bu tarayıcıda başlatılmamış ya da çoktan bitmiş. Baştan başla.',
    denied: 'Giriş iptal edildi ya da izin verilmedi. Hiçbir şey değişmedi.',
    failed: 'Giriş hizmeti oturumunu açamadı. Daha sonra yeniden dene.',
    startAgain: 'Baştan başla',
    goBack: 'Geri dön',
    withPassword: 'Parolayla giriş yap',
    firstVisit: (provider) =>
      `${provider} hesabınla giriş yaptın. Birkaç bilgi daha ver, oynamaya başla.`,
    linkInstead: (provider) =>
      `Burada zaten parolayla oynuyorsan önce onunla giriş yap, sonra hesap sayfandan ${provider} hesabını bağla.`,
    useAnother: (provider) => `Başka bir ${provider} hesabı kullan`,
    hasPlayer: (provider) => `Bu ${provider} hesabının burada zaten bir oyuncusu var.`,
    linkTo: (provider) => `${provider} hesabını bağla`,
    giveYourPassword: (name, provider) =>
      `${name} hesabının parolasını yaz. Bundan sonra az önce kullandığın ${provider} hesabı bu oyuncu olarak giriş yapabilir.`,
    linked: (provider) => `${provider} hesabın bağlandı.`,
    notLinked: (provider) => `${provider} hesabını bağlarsan onunla da giriş yapabilirsin.`,
    linkedSince: (date) => `${date} tarihinden beri bağlı. Onunla giriş yapabilirsin.`,
    onlyWayIn: 'Tek giriş yolun bu. Bağlantıyı kaldırmak için önce bir parola belirle.',
    unlink: 'Bağlantıyı kaldır',
    unlinkFrom: (provider) => `${provider} bağlantısını kaldır`,
    unlinkCost: (provider) =>
      `Yalnızca parolanla giriş yapabilirsin ve öteki bütün cihazlarda oturumun kapanır. ${provider} kullanan öteki oyunlar artık bu hesabı paylaşmaz.`,
    unlinked: 'Bağlantı kaldırıldı.',
    yourPassword: 'Parolan',
    confirmFirst: (provider) =>
      `Burada parolan olmadığı için önce ${provider} üzerinden sen olduğunu doğrula.`,
    confirmWith: (provider) => `${provider} ile doğrula`,
    cannotConfirm:
      'Parolan yok ve giriş yaptığın hizmet artık sunulmuyor. Destekten parola belirleme bağlantısı iste.',
    confirmed: 'Doğrulandı. Şimdi devam edebilirsin.',
  },
);
