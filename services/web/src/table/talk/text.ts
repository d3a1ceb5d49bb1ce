import type { ChatMessage } from '../../api/schema';
import { bilingual } from '../../i18n/bilingual';

export const text = bilingual(
  {
    chat: 'Chat',
    unread: (count: number) => `Chat, ${count} unread`,
    speaking: (label: string) => `${label}, microphone on`,
    messages: 'Messages',
    empty: 'Nobody has spoken yet. Be kind, and keep your cards to yourself.',
    write: 'Write to the table',
    send: 'Send',
    newer: 'New messages',
    warning: (count: number) => `Warning ${count}.`,
    mutedUntil: (when: string) => `You are muted until ${when}.`,
    muteOver: 'Your mute is over.',
    cannotWrite: 'You are muted',
    because: (offence: string) => `Reason: ${offence}.`,
    offences: {
      abuse: 'abusive language',
      card_info: 'telling about cards during a hand',
      spam: 'spam',
      cheating: 'cheating',
      other: 'breaking the community rules',
    },
    next: (offences: number, span: string) =>
      offences > 1
        ? `After ${offences} more offences you will be muted for ${span}.`
        : `The next offence mutes you for ${span}.`,
    phrases: {
      hello: 'Hello',
      pisti: 'Pişti!',
      good_game: 'Good game',
      congratulations: 'Congratulations',
    },
    players: 'Mute, block or report',
    mute: 'Mute',
    unmute: 'Unmute',
    block: 'Block',
    unblock: 'Unblock',
    hiding: 'Muting lasts for this table, and blocking for every table. The player is not told.',
    blocked: 'Blocked. You will not see their messages. They are not told.',
    report: 'Report',
    reportOn: (who: string) => `Report ${who}`,
    reason: 'What happened?',
    reasons: {
      abuse: 'Abuse',
      card_info: 'Telling cards',
      spam: 'Spam',
      cheating: 'Cheating or collusion',
      other: 'Something else',
    },
    about: 'Message',
    noMessage: 'No one message',
    note: 'Anything to add (optional)',
    sendReport: 'Send the report',
    reported: 'Thank you. The staff will look into it.',
  },
  {
    chat: 'Sohbet',
    unread: (count) => `Sohbet, ${count} okunmamış`,
    speaking: (label) => `${label}, mikrofon açık`,
    messages: 'Mesajlar',
    empty: 'Henüz konuşan yok. Nazik ol, elini belli etme.',
    write: 'Masaya yaz',
    send: 'Gönder',
    newer: 'Yeni mesajlar',
    warning: (count) => `${count}. uyarın.`,
    mutedUntil: (when) => `Susturuldun. Bitiş: ${when}.`,
    muteOver: 'Susturma cezan bitti.',
    cannotWrite: 'Susturuldun',
    because: (offence) => `Neden: ${offence}.`,
    offences: {
      abuse: 'hakaret',
      card_info: 'el sürerken kâğıt bilgisi vermek',
      spam: 'istenmeyen mesaj',
      cheating: 'hile',
      other: 'topluluk kurallarını çiğnemek',
    },
    next: (offences, span) =>
      offences > 1
        ? `${offences} ihlal daha yaparsan ${span} susturulursun.`
        : `Bir sonraki ihlalde ${span} susturulursun.`,
    phrases: {
      hello: 'Merhaba',
      pisti: 'Pişti!',
      good_game: 'İyi oyundu',
      congratulations: 'Tebrikler',
    },
    players: 'Sustur, engelle ya da bildir',
    mute: 'Sustur',
    unmute: 'Sesini aç',
    block: 'Engelle',
    unblock: 'Engeli kaldır',
    hiding: 'Susturma bu masada, engelleme bütün masalarda geçerlidir. Oyuncuya haber verilmez.',
    blocked: 'Engellendi. Mesajlarını görmeyeceksin. Kendisine haber verilmez.',
    report: 'Bildir',
    reportOn: (who) => `Bildir: ${who}`,
    reason: 'Ne oldu?',
    reasons: {
      abuse: 'Hakaret',
      card_info: 'Kâğıt söyleme',
      spam: 'Gereksiz mesaj',
      cheating: 'Hile ya da anlaşmalı oyun',
      other: 'Başka bir şey',
    },
    about: 'Mesaj',
    noMessage: 'Belirli bir mesaj değil',
    note: 'Eklemek istediğin (isteğe bağlı)',
    sendReport: 'Bildirimi gönder',
    reported: 'Teşekkürler. Yetkililer inceleyecek.',
  },
);

/** A quick phrase is shown in the reader's language. */
export const wordsOf = (message: ChatMessage) =>
  message.text ?? (message.phrase && text().phrases[message.phrase]) ?? '…';
