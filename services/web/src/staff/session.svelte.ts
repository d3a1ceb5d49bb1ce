/**
 * Which member of staff is signed in. All tabs share the token, which is not a player's.
 *
 * When a session ends by itself, its pages stay mounted behind the sign-in form. So whatever was
 * typed into any form is still there when the same member signs in again.
 */
import { isRefusal } from '../api/http';
import type { StaffMember } from '../api/schema';
import { load, save, watch } from '../app/storage';
import * as members from './api/members';

const TOKEN = 'staff-token';
const HOLDER = 'staff-holder';

class StaffSession {
  /** Not reactive, or every `Remote` would ask again and drop its page when the session ends. */
  token: string | null = null;
  isSignedIn = $state(false);
  /** The member whose pages are mounted. */
  owner = $state<string | null>(null);
  me = $state.raw<StaffMember>();
  /** A second factor is required of them, and they have none. */
  mustSetUp = $state(false);
  #waiting: (() => void)[] = [];

  /** Only hides what would be refused: the server checks the role on every call. */
  may = (action: string): boolean => this.me?.may.includes(action) ?? false;

  async begin(username: string, password: string, code: string): Promise<void> {
    const { token, member } = await members.signIn(username, password, code);
    save(HOLDER, member.username);
    this.#keep(token);
    this.know(member);
  }

  know = (member: StaffMember): void => {
    [this.me, this.mustSetUp] = [member, member.must_set_up_second_factor];
    if (this.token && !this.mustSetUp) this.#resume();
  };

  end = async (): Promise<void> => {
    await members.signOut().catch((error) => {
      if (!isRefusal(error, 'unauthenticated')) throw error;
    });
    save(HOLDER, null);
    this.#keep(null);
  };

  expire(token: string): void {
    if (token === this.token) this.#keep(null);
  }

  /** Settles once the owner may work again, and never if somebody else comes in their place. */
  resumed = (): Promise<void> =>
    new Promise((resolve) =>
      this.token && !this.mustSetUp ? resolve() : this.#waiting.push(resolve),
    );

  #keep(token: string | null): void {
    save(TOKEN, token);
    this.reload();
  }

  #resume(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }

  reload = (): void => {
    const holder = load<string>(HOLDER);
    this.token = load<string>(TOKEN);
    this.isSignedIn = !!this.token;
    // A token that the last release kept has no holder.
    const owner = this.token ? (holder ?? '') : holder && this.owner;
    if (owner !== this.owner) [this.owner, this.me, this.#waiting] = [owner, undefined, []];
    // The next answer of the server says so again, if it still holds.
    this.mustSetUp = false;
    if (this.token) this.#resume();
  };
}

export const staff = new StaffSession();
staff.reload();
watch(TOKEN, staff.reload);
