/** Which member of staff is signed in. All tabs share the token, which is not a player's. */
import { isRefusal } from '../api/http';
import type { StaffMember } from '../api/schema';
import { notices } from '../app/notices.svelte';
import { load, save, watch } from '../app/storage';
import * as members from './api/members';

const KEY = 'staff-token';

class StaffSession {
  token = $state(load<string>(KEY));
  me = $state.raw<StaffMember>();

  /** Only hides what would be refused: the server checks the role on every call. */
  may = (action: string): boolean => this.me?.may.includes(action) ?? false;

  async begin(username: string, password: string): Promise<void> {
    this.#keep((await members.signIn(username, password)).token);
  }

  end = async (): Promise<void> => {
    await members.signOut().catch((error) => {
      if (!isRefusal(error, 'unauthenticated')) throw error;
    });
    this.#keep(null);
  };

  expire(token: string): void {
    if (token !== this.token) return;
    this.#keep(null);
    notices.say('Your session has ended. Sign in again.');
  }

  #keep(token: string | null): void {
    save(KEY, token);
    this.reload();
  }

  reload = (): void => {
    this.token = load<string>(KEY);
    this.me = undefined;
  };
}

export const staff = new StaffSession();
watch(KEY, staff.reload);
