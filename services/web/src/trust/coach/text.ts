import { bilingual } from '../../i18n/bilingual';

export const text = bilingual(
  {
    coach: 'The coach',
    thinking: 'The coach is going through your cards…',
    accuracy: 'accuracy',
    accuracyOf: (choices: number) =>
      `Of your ${choices} real choices, the share that were best or good.`,
    pointsLost: 'points lost',
    points: (amount: string) => `${amount} points`,
    opening: (accuracy: string) => `${accuracy} accuracy: see the review`,
    review: 'See the review',
    grades: {
      forced: 'No real choice',
      best: 'Best card',
      good: 'Good',
      inaccuracy: 'Inaccuracy',
      mistake: 'Mistake',
      blunder: 'Blunder',
    },
    playedBy: { timeout: 'Time ran out', bot: 'A bot played' } as Record<string, string>,
    unchosen: (count: number) =>
      count === 1
        ? 'One card was played for you. It is not counted against you.'
        : `${count} cards were played for you. They are not counted against you.`,
    better: 'best was',
    mistakes: 'Costliest mistakes',
    noMistakes: 'The coach found no mistake. Well played!',
    split: 'Luck and skill',
    splitMeans:
      'Your lead in points. Skill is what the other side gave away by its choices, less what yours did. The rest is luck.',
    luck: 'Luck',
    skill: 'Skill',
    lead: 'Lead',
    match: 'Match',
    everyCard: 'Every card',
  },
  {
    coach: 'Hoca',
    thinking: 'Hoca kâğıtlarını inceliyor…',
    accuracy: 'isabet',
    accuracyOf: (choices) => `Yaptığın ${choices} seçimden iyi ya da en iyi olanların oranı.`,
    pointsLost: 'puan kaybı',
    points: (amount) => `${amount} puan`,
    opening: (accuracy) => `${accuracy} isabet: incelemeye bak`,
    review: 'İncelemeye bak',
    grades: {
      forced: 'Seçenek yoktu',
      best: 'En iyi kâğıt',
      good: 'İyi',
      inaccuracy: 'Küçük hata',
      mistake: 'Hata',
      blunder: 'Büyük hata',
    },
    playedBy: { timeout: 'Süre doldu', bot: 'Bot attı' },
    unchosen: (count) => `${count} kâğıt senin yerine atıldı; değerlendirmeye katılmadı.`,
    better: 'en iyisi',
    mistakes: 'En pahalı hatalar',
    noMistakes: 'Hoca hata bulamadı. Eline sağlık!',
    split: 'Şans ve ustalık',
    splitMeans:
      'Puan farkın. Ustalık, karşı tarafın seçimleriyle kaybettiğinden senin tarafının kaybettiği çıkınca kalandır. Gerisi şanstır.',
    luck: 'Şans',
    skill: 'Ustalık',
    lead: 'Fark',
    match: 'Maç',
    everyCard: 'Bütün kâğıtlar',
  },
);
