import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    write: 'Write to support',
    message: 'Your message',
    noSecrets: 'Never write your password or a recovery code. Support does not need them.',
    send: 'Send',
    sent: 'Your message is with support.',
    aboutAMatch: 'To complain about a match, open it in your history. Support can then replay it.',
    earlier: 'Your messages',
    none: 'You have not written to support yet.',
    answerComes: 'The answer will appear here, and you will get a notice.',
    comeBack: 'The answer will appear here. Come back to read it.',
    signInFirst: 'Sign in to write to support, so that the answer can reach you.',
    cannotSignIn: 'If you cannot sign in, reach us here:',
    otherWay: 'You can also reach us here:',
  },
  {
    write: 'Destek ekibine yaz',
    message: 'Mesajın',
    noSecrets: 'Parolanı ya da kurtarma kodunu asla yazma. Destek ekibi bunlara ihtiyaç duymaz.',
    send: 'Gönder',
    sent: 'Mesajın destek ekibine ulaştı.',
    aboutAMatch:
      'Bir maça itiraz etmek için o maçı geçmişinden aç. Destek ekibi böylece maçı baştan izleyebilir.',
    earlier: 'Mesajların',
    none: 'Destek ekibine henüz yazmadın.',
    answerComes: 'Yanıt burada görünecek, sana bildirim de gelecek.',
    comeBack: 'Yanıt burada görünecek. Okumak için yeniden uğra.',
    signInFirst: 'Yanıtın sana ulaşabilmesi için önce giriş yap.',
    cannotSignIn: 'Giriş yapamıyorsan bize buradan ulaş:',
    otherWay: 'Bize buradan da ulaşabilirsin:',
  },
);
