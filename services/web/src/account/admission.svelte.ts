/** What stands between a player and online play: an account, and the current Terms. */
import { isRefusal } from '../api/http';
import { session } from './session.svelte';

class Admission {
  /** What the player is being asked for; Admission.svelte shows it. */
  asking = $state<'account' | 'terms' | null>(null);
  #answer: (admitted: boolean) => void = () => {};

  /** Runs `action` once the player is admitted. Gives undefined if they back out. */
  async run<T>(action: () => Promise<T>): Promise<T | undefined> {
    if (!session.token && !(await this.ask('account'))) return undefined;
    if (session.me?.terms_current === false && !(await this.ask('terms'))) return undefined;
    try {
      return await action();
    } catch (error) {
      if (!isRefusal(error, 'unauthenticated')) throw error;
      // The player is being told that the session has ended.
      return undefined;
    }
  }

  ask(what: 'account' | 'terms'): Promise<boolean> {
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
