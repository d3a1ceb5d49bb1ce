/** Who is signed in. All tabs share one token. */
import * as accounts from '../api/accounts';
import { isRefusal, useCredentials } from '../api/http';
import type { Account, Token } from '../api/schema';
import { notices } from '../app/notices.svelte';
import { load, save, watch } from '../app/storage';
import { explain } from '../i18n/refusals';

class Session {
  token = $state(load<string>('token'));
  me = $state.raw<Account | null>(null);

  async begin({ token }: Token): Promise<void> {
    this.#keep(token);
    await this.refresh();
  }

  /** Out of reach of the server, what is known stays as it is. */
  async refresh(): Promise<void> {
    const { token } = this;
    const me = token ? await accounts.fetchMe().catch(() => null) : null;
    if (me && token === this.token) this.me = me;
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
    this.forget();
    notices.say(explain({ code: 'unauthenticated' }));
  }

  #keep(token: string | null): void {
    save('token', token);
    this.reload();
  }

  reload = (): void => {
    this.token = load<string>('token');
    this.me = null;
  };
}

export const session = new Session();
useCredentials(session);
watch('token', session.reload);
