/** The player's chips and daily bonus. Make it while a component is set up. */
import type { DailyBonus, GetBalanceResponse } from '../api/schema';
import type { Source } from '../app/remote.svelte';
import { Live } from '../line/live.svelte';

export type Purse = GetBalanceResponse & { bonus?: DailyBonus };

export function usePurse(): Source<Purse> {
  const wallet = new Live('wallet');
  const bonus = new Live('daily_bonus');
  return {
    get value() {
      return wallet.value && { ...wallet.value, bonus: bonus.value };
    },
    get problem() {
      return wallet.problem;
    },
    reload: async () => void (await Promise.all([wallet.reload(), bonus.reload()])),
  };
}
