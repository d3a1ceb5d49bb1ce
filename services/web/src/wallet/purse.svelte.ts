/** The player's chips and daily bonus, shared by the header and the screens. */
import { getContext, setContext } from 'svelte';
import { session } from '../account/session.svelte';
import { fetchBalance, fetchDailyBonus } from '../api/wallet';
import type { DailyBonus, GetBalanceResponse } from '../api/schema';
import { Remote } from '../app/remote.svelte';
import { router } from '../app/router.svelte';

export type Purse = GetBalanceResponse & { bonus: DailyBonus };

// A match that has just ended is paid a moment later.
const WHILE_STAKED_MS = 2000;
const OTHERWISE_MS = 60_000;
const KEY = Symbol('purse');

async function fetchPurse(): Promise<Purse | null> {
  if (!session.token || session.ban) return null;
  const [balance, bonus] = await Promise.all([fetchBalance(), fetchDailyBonus()]);
  return { ...balance, bonus };
}

/** Keeps the purse fresh for all that the calling component holds, on every change of screen too. */
export function providePurse(): void {
  const ask = () => (void [router.path, session.me?.guest], fetchPurse());
  setContext(KEY, new Remote(ask, { everyMs: (p) => (p?.held ? WHILE_STAKED_MS : OTHERWISE_MS) }));
}

/** Its value is null while nobody is signed in. */
export const usePurse = () => getContext<Remote<Purse | null>>(KEY);
