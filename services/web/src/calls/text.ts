import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    invites: (name: string) => `${name} invites you to a game`,
    join: 'Join',
    match: 'Your tournament match',
    startsIn: (time: string) => `It starts in ${time}.`,
    aboutToStart: 'It is about to start.',
    comeWithin: {
      2: (time: string) => `You have ${time} left to come, or you forfeit.`,
      4: (time: string) => `You have ${time} left to come, or a bot takes your seat.`,
    },
  },
  {
    invites: (name) => `${name} seni oyuna çağırıyor`,
    join: 'Katıl',
    match: 'Turnuva maçın var',
    startsIn: (time) => `Başlamasına ${time} var.`,
    aboutToStart: 'Başlamak üzere.',
    comeWithin: {
      2: (time) => `Gelmek için ${time} süren var, yoksa hükmen yenilirsin.`,
      4: (time) => `Gelmek için ${time} süren var, yoksa yerine bot oturur.`,
    },
  },
);
