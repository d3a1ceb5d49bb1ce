import type { PlayerGroup } from '../api/player-list';

/** The search outlasts the page, so that going back from a player shows the same list. */
export const wanted: { part: string; group: PlayerGroup } = $state({ part: '', group: 'all' });
