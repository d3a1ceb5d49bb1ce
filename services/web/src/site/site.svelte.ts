/** The operator's site. The gateway writes it into the page, so it is there at the first paint. */
import type { Site } from '../api/schema';

const PLAIN: Site = {
  name: 'Pişti',
  logo_url: '/icon.svg',
  stylesheet_url: null,
  contact: null,
  privacy_url: null,
  frames: [],
  card_backs: [],
};

const written = globalThis.document?.getElementById('site')?.textContent;

export const site: Site = $state({ ...PLAIN, ...JSON.parse(written ?? '{}') });

export const hasOwnName = () => site.name !== PLAIN.name;
export const hasOwnLogo = () => site.logo_url !== PLAIN.logo_url;

export const titled = (page: string) => `${page} · ${site.name}`;

/** The operator's picture of a frame or a card back, if they gave one. */
export const pictureOf = (kind: 'frames' | 'card_backs', id: string | null) =>
  site[kind].find((one) => one.id === id)?.url;
