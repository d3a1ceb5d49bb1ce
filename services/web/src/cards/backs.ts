/** The card backs, by the ids that the server knows them by. */
import { pictureOf } from '../site/site.svelte';

const BACKS = import.meta.glob<string>('./backs/*.svg', {
  eager: true,
  query: '?url',
  import: 'default',
});

/** A newer server may name a back that this release lacks. */
export const backOf = (id = 'classic') =>
  pictureOf('card_backs', id) ?? BACKS[`./backs/${id}.svg`] ?? BACKS['./backs/classic.svg']!;
