/** The card images that scripts/draw-cards.js makes. */
import { session } from '../account/session.svelte';
import { settings } from '../app/settings.svelte';
import { DECK, type Card } from '../rules/cards';
import { backOf } from './backs';

const FACES = import.meta.glob<string>('./faces/*.svg', {
  eager: true,
  query: '?url',
  import: 'default',
});

export function faceOf(card: Card): string {
  return (
    (settings.fourColour && FACES[`./faces/${card}-four.svg`]) || FACES[`./faces/${card}.svg`]!
  );
}

/** Loads the whole deck, so that no card lands blank. Keep the images to keep them in memory. */
export function preloadFaces(): HTMLImageElement[] {
  const sources = [...DECK.map(faceOf), backOf(session.me?.card_back)];
  return sources.map((src) => Object.assign(new Image(), { src }));
}
