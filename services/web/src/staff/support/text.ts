import { bilingual } from '../../i18n/bilingual';

export const text = bilingual(
  {
    title: 'Support requests',
    statuses: { open: 'Open', answered: 'Answered' },
    order: {
      open: 'What players wrote about anything but a match, oldest first.',
      answered: 'Newest first.',
    },
    none: {
      open: 'No request is waiting.',
      answered: 'No request has been answered yet.',
      all: 'This player has not written to support.',
    },
    headings: ['Written', 'Player', 'Message'],
    message: 'The player’s message',
    given: 'The answer given',
    answer: 'Answer',
    change: 'Change answer',
    answerTo: (name: string) => `Answer ${name}`,
    yourAnswer: 'Your answer',
    help: 'The player gets a notice, and is not told who answered.',
    send: 'Send the answer',
    sent: (name: string) => `${name} can read your answer now.`,
  },
  {
    title: 'Destek talepleri',
    statuses: { open: 'Açık', answered: 'Yanıtlanan' },
    order: {
      open: 'Oyuncuların maç dışındaki konularda yazdıkları; en eskisi başta.',
      answered: 'En yenisi başta.',
    },
    none: {
      open: 'Bekleyen talep yok.',
      answered: 'Henüz yanıtlanan talep yok.',
      all: 'Bu oyuncu destek ekibine yazmamış.',
    },
    headings: ['Tarih', 'Oyuncu', 'Mesaj'],
    message: 'Oyuncunun mesajı',
    given: 'Verilen yanıt',
    answer: 'Yanıtla',
    change: 'Yanıtı değiştir',
    answerTo: (name) => `Yanıtla: ${name}`,
    yourAnswer: 'Yanıtın',
    help: 'Oyuncuya bildirim gider; kimin yanıtladığını görmez.',
    send: 'Yanıtı gönder',
    sent: (name) => `${name} yanıtını artık okuyabilir.`,
  },
);
