/** Who is signed in. All tabs share one token. */
import * as accounts from '../api/accounts';
import { isRefusal, useCredentials } from '../api/http';
import type { Account, GetBanResponse } from '../api/schema';
import { notices } from '../app/notices.svelte';
import { load, save, watch } from '../app/storage';
import { explain } from '../i18n/refusals';
import { text } from './text';

class Session {
  token = $state(load<string>('token'));
  me = $state.raw<Account | null>(null);
  #banned = $state.raw<GetBanResponse | null>(null);

  get ban() {
    return this.#banned?.ban ?? null;
  }

  get isGuest(): boolean {
    return (this.#banned ?? this.me)?.guest ?? false;
  }

  async begin({ token }: { token: string }): Promise<void> {
    this.#keep(token);
    await this.refresh();
  }

  /** Out of reach of the server, what is known stays as it is. */
  async refresh(): Promise<void> {
    const { token } = this;
    const me = token ? await accounts.fetchMe().catch(() => null) : null;
    if (me && token === this.token) this.me = me;
  }

  /** What the player's line says of the account. */
  show(me: Account): void {
    this.me = me;
  }

  /** Asks the server. Once the ban is over a guest goes on, and any other token expires. */
  async isBanned(): Promise<boolean> {
    const { token } = this;
    if (!token) return false;
    const answer = await accounts.fetchBan().catch((error) => {
      if (!isRefusal(error, 'unauthenticated')) throw error;
    });
    if (!answer || token !== this.token) return false;
    const isOver = this.ban && !answer.ban;
    this.#banned = answer.ban ? answer : null;
    if (answer.ban) this.me = null;
    if (isOver) {
      notices.say(text().banOver);
      await this.refresh();
    }
    return !!answer.ban;
  }

  async end(): Promise<void> {
    try {
      await accounts.signOut();
    } catch (error) {
      if (!isRefusal(error, 'unauthenticated')) throw error;
    }
    this.forget();
  }

  /** For a session that the server has ended. */
  forget(): void {
    this.#keep(null);
  }

  expire(token: string): void {
    if (token !== this.token) return;
    notices.say(this.ban ? text().banOverSignIn : explain({ code: 'unauthenticated' }));
    this.forget();
  }

  #keep(token: string | null): void {
    save('token', token);
    this.reload();
  }

  reload = (): void => {
    this.token = load<string>('token');
    this.me = this.#banned = null;
  };
}

export const session = new Session();
useCredentials(session);
watch('token', session.reload);
