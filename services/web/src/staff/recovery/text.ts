import { bilingual } from '../../i18n/bilingual';

export const text = bilingual(
  {
    opener: 'Reset password',
    title: (name: string) => `A one-time link for ${name}`,
    warning:
      'Whoever opens the link gets this account and its chips. Be sure that it is the player who asks.',
    effects:
      'The player is told, and the trail has your name. An earlier link stops working. Using the link removes the e-mail address, and a sign-in provider’s account that was linked later.',
    make: 'Make the link',
    link: 'The link',
    goodUntil: (when: string) => `It works once, until ${when}. It is shown only now.`,
    copy: 'Copy the link',
    copied: 'The link is copied.',
    withdraw: 'Withdraw the link',
    withdrawEarlier: 'Withdraw an earlier link',
    withdrawn: 'The link is withdrawn.',
    noLink: 'There is no link that is still good.',
  },
  {
    opener: 'Parolayı sıfırla',
    title: (name) => `${name} için tek kullanımlık bağlantı`,
    warning:
      'Bağlantıyı açan kişi bu hesabı ve çiplerini alır. İsteyenin gerçekten oyuncu olduğundan emin ol.',
    effects:
      'Oyuncuya haber verilir ve işlem senin adınla kaydedilir. Önceki bağlantı geçersiz olur. Bağlantı kullanılınca e-posta adresi ve sonradan bağlanan giriş sağlayıcısı hesabı kaldırılır.',
    make: 'Bağlantıyı oluştur',
    link: 'Bağlantı',
    goodUntil: (when) => `Bir kez kullanılabilir. Bitiş: ${when}. Bir daha gösterilmez.`,
    copy: 'Bağlantıyı kopyala',
    copied: 'Bağlantı kopyalandı.',
    withdraw: 'Bağlantıyı geri çek',
    withdrawEarlier: 'Önceki bağlantıyı geri çek',
    withdrawn: 'Bağlantı geri çekildi.',
    noLink: 'Geçerli bir bağlantı yok.',
  },
);
