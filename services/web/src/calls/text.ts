import { bilingual } from '../i18n/bilingual';

export const text = bilingual(
  {
    invites: (name: string) => `${name} invites you to a game`,
    join: 'Join',
    match: 'Your tournament match is called',
    matchOf: (tournament: string) => `${tournament}: your match is called`,
    startsIn: (time: string) => `It starts in ${time}.`,
    aboutToStart: 'It is about to start.',
    leaveWithin: (time: string) => `You have ${time} left to come, or you forfeit.`,
  },
  {
    invites: (name) => `${name} seni oyuna çağırıyor`,
    join: 'Katıl',
    match: 'Turnuva maçına çağrılıyorsun',
    matchOf: (tournament) => `${tournament}: maça çağrılıyorsun`,
    startsIn: (time) => `Başlamasına ${time} var.`,
    aboutToStart: 'Başlamak üzere.',
    leaveWithin: (time) => `Gelmek için ${time} süren var, yoksa hükmen yenilirsin.`,
  },
);
