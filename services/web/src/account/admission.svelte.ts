/** What stands between a player and online play: an account, and the current Terms. */
import { isRefusal } from '../api/http';
import { session } from './session.svelte';
import { waysIn } from './ways-in.svelte';

/** An account to play with, any account to look around with, or the Terms. */
type Need = 'account' | 'guest' | 'terms';

class Admission {
  /** What the player is being asked for; Admission.svelte shows it. */
  asking = $state<Need | null>(null);
  #answer: (admitted: boolean) => void = () => {};

  /** Runs `action` once the player is admitted. Gives undefined if they back out. */
  async run<T>(action: () => Promise<T>): Promise<T | undefined> {
    if (!session.token && !(await this.ask('account'))) return undefined;
    if (session.me?.terms_current === false && !(await this.ask('terms'))) return undefined;
    try {
      return await action();
    } catch (error) {
      if (isRefusal(error, 'guest_account') && waysIn.playNeedsFullAccount) {
        void this.ask('account');
        return undefined;
      }
      if (!isRefusal(error, 'unauthenticated')) throw error;
      // The player is being told that the session has ended.
      return undefined;
    }
  }

  ask(what: Need): Promise<boolean> {
    this.#answer(false);
    this.asking = what;
    return new Promise((resolve) => (this.#answer = resolve));
  }

  settle(admitted: boolean): void {
    this.asking = null;
    this.#answer(admitted);
  }
}

export const admission = new Admission();
