/** Who is signed in. All tabs share one token. */
import * as accounts from '../api/accounts';
import { isRefusal, isTransient, useCredentials } from '../api/http';
import type { Account, GetBanResponse } from '../api/schema';
import { notices } from '../app/notices.svelte';
import { load, save, watch } from '../app/storage';
import { text } from './text';

/** What the player had when the session ended: a full account, a guest's, or a ban. */
export type Ending = 'member' | 'guest' | 'ban';

/** A ban may end while the page is closed, and the server then only refuses the token. */
function noteBan(isBanned: boolean): void {
  if (isBanned !== !!load('was-banned')) save('was-banned', isBanned);
}

class Session {
  token = $state(load<string>('token'));
  me = $state.raw<Account | null>(null);
  #banned = $state.raw<GetBanResponse | null>(null);
  #ended = $state<Ending | null>(null);
  #isLeaving = $state(false);
  /** Set while a step that ends the session may have worked, though its answer was lost. */
  #left?: () => void;

  get ban() {
    return this.#banned?.ban ?? null;
  }

  /** Undefined until the server has said whose the token is. */
  get isGuest(): boolean | undefined {
    return this.token ? (this.#banned ?? this.me)?.guest : false;
  }

  /** Likewise. A guest has none, nor has a player who came through the sign-in provider. */
  get hasPassword(): boolean | undefined {
    return this.token ? (this.#banned ?? this.me)?.has_password : false;
  }

  /** An end that the player did not ask for, until they have been told of it. */
  get ended(): Ending | null {
    return this.#isLeaving ? null : this.#ended;
  }

  noteEnd = (): void => {
    this.#ended = null;
  };

  async begin({ token }: { token: string }): Promise<void> {
    this.#keep(token);
    await this.refresh();
  }

  /** Out of reach of the server, what is known stays as it is. */
  refresh(): Promise<void> {
    return this.identify().catch(() => {});
  }

  /** Asks whose the token is, and throws if the server does not say. */
  async identify(): Promise<void> {
    const { token } = this;
    const me = token && (await accounts.fetchMe());
    if (me && token === this.token) this.show(me);
  }

  /** What the server says of the account. */
  show(me: Account): void {
    this.me = me;
    noteBan(false);
    this.#left = undefined;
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
    noteBan(!!answer.ban);
    this.#left = undefined;
    if (answer.ban) this.me = null;
    if (isOver) {
      notices.say(text().banOver);
      await this.refresh();
    }
    return !!answer.ban;
  }

  /**
   * Takes a step that ends the session if it gives true, and then calls `left`. If the answer is
   * lost, `left` is called once the session is found to have ended.
   */
  async leaveBy(step: () => Promise<boolean>, left: () => void): Promise<void> {
    const { token } = this;
    // The line can tell of the end first, and the player may sign in before the answer comes.
    const isReplaced = () => !!this.token && this.token !== token;
    this.#isLeaving = true;
    try {
      if ((await step()) && !isReplaced()) this.#leave(left);
    } catch (error) {
      if (isReplaced() || (!this.token && !this.#ended)) return;
      if (!isTransient(error)) throw error;
      if (!this.token) return this.#leave(left);
      this.#left = left;
      throw error;
    } finally {
      this.#isLeaving = false;
    }
  }

  /** For a session that the server has ended. */
  forget(): void {
    this.#keep(null);
  }

  expire(token: string): void {
    if (token !== this.token) return;
    save('token', null);
    this.follow();
  }

  /** Takes up the stored token, which the server's refusal or another tab has changed. */
  follow = (): void => {
    if (load('token') === this.token) return;
    const ending = this.ban || load('was-banned') ? 'ban' : this.isGuest ? 'guest' : 'member';
    const left = this.#left;
    this.#reload();
    if (this.token) return;
    if (left) left();
    else this.#ended = ending;
  };

  #leave(left: () => void): void {
    this.forget();
    left();
  }

  #keep(token: string | null): void {
    save('token', token);
    this.#reload();
  }

  #reload(): void {
    this.token = load<string>('token');
    this.me = this.#banned = this.#ended = null;
    this.#left = undefined;
    noteBan(false);
  }
}

export const session = new Session();
useCredentials(session);
watch('token', session.follow);
