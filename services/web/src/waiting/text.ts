import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    waitForPeople: 'Wait for people',
    practise: 'Practise while you wait',
    waitAndPractise: 'Wait for people, and practise',
    practiceNote:
      'You keep your place. When somebody comes we take you to the table, and your practice is saved.',
    elsewhere: 'Others are waiting too',
    waiting: 'Waiting',
    backToQueue: (setup: string) => `Waiting for people: ${setup}. Back to the queue`,
    practiceIsKept: 'Your table is ready. Your practice is saved.',
    otherRules: (rules: string) => `This table plays by ${rules} rules.`,
  },
  {
    waitForPeople: 'Otur, gelecekleri bekle',
    practise: 'Beklerken alıştırma yap',
    waitAndPractise: 'Alıştırma yaparak insan bekle',
    practiceNote: 'Sıran korunur. Biri gelince seni masaya alırız, alıştırman da saklanır.',
    elsewhere: 'Başka masalarda bekleyenler',
    waiting: 'Sıradasın',
    backToQueue: (setup) => `Sıradasın: ${setup}. Sıraya dön`,
    practiceIsKept: 'Masan hazır. Alıştırman saklandı.',
    otherRules: (rules) => `Bu masada ${rules} kuralları geçerli.`,
  },
);
