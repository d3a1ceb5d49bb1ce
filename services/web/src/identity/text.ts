import { bilingual } from '../i18n/bilingual';
import { formatCount } from '../i18n/formats';

export const text = bilingual(
  {
    sessions: 'Where you are signed in',
    sessionsNote: 'If you do not know one of these, end it and change your password.',
    unknownDevice: 'Unknown device',
    thisDevice: 'This device',
    since: (when: string) => `Signed in: ${when}`,
    lastUsed: (when: string) => `Last used: ${when}`,
    end: 'End session',
    endInShort: 'End',
    endOthers: 'End all other sessions',
    whatEnds:
      'Whoever uses it is signed out at once, and loses any place in a queue or a room. A running match can be carried on here.',
    ended: 'The session has ended.',
    othersEnded: 'Your other sessions have ended.',
    more: 'Show more',
    rename: 'Change your name',
    newName: 'New username',
    whatChanges: 'Everybody sees the new name at once, and you sign in with it.',
    changesLeft: (left: number, limit: number) => `Changes left: ${left} of ${limit} in 30 days.`,
    heldFor: (days: number) => `Your old name is kept for you for ${formatCount(days, 'day')}.`,
    nextChange: (limit: number, when: string) =>
      `You have used all changes of name (${limit} in 30 days). The next is possible from ${when}.`,
    onlyStaff: 'On this site, only staff can change a name.',
    renamed: (name: string) => `Your name is now ${name}.`,
  },
  {
    sessions: 'Açık oturumların',
    sessionsNote: 'Tanımadığın bir oturum varsa kapat ve parolanı değiştir.',
    unknownDevice: 'Bilinmeyen cihaz',
    thisDevice: 'Bu cihaz',
    since: (when) => `Giriş: ${when}`,
    lastUsed: (when) => `Son kullanım: ${when}`,
    end: 'Oturumu kapat',
    endInShort: 'Kapat',
    endOthers: 'Diğer tüm oturumları kapat',
    whatEnds:
      'Kullanan kişi hemen çıkış yapmış olur; sırada ya da odada yeri varsa kaybeder. Süren bir maça buradan devam edebilirsin.',
    ended: 'Oturum kapatıldı.',
    othersEnded: 'Diğer oturumların kapatıldı.',
    more: 'Daha fazla göster',
    rename: 'Adını değiştir',
    newName: 'Yeni kullanıcı adı',
    whatChanges: 'Yeni adını herkes hemen görür; girişte de onu kullanırsın.',
    changesLeft: (left, limit) => `30 günde ${limit} değişiklik hakkın var; kalan: ${left}.`,
    heldFor: (days) => `Eski adın ${days} gün boyunca sana ayrılır.`,
    nextChange: (limit, when) =>
      `30 gündeki ${limit} değişiklik hakkını kullandın. Yeni hakkın şu tarihte açılır: ${when}.`,
    onlyStaff: 'Bu sitede adları yalnızca yetkililer değiştirebilir.',
    renamed: (name) => `Yeni adın: ${name}`,
  },
);
