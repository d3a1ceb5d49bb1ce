/** What the operator allows at the door. The last answer is kept for use with no network. */
import { fetchWaysIn } from '../api/accounts';
import type { GetWaysInResponse } from '../api/schema';
import { load, save } from '../app/storage';

const OPEN: GetWaysInResponse = {
  sign_up: 'open',
  guests: true,
  full_account_needed: false,
  mail: false,
  provider: null,
  provider_sign_up: null,
};

class WaysIn {
  value = $state.raw({ ...OPEN, ...load<GetWaysInResponse>('waysIn') });

  /** For a visitor too, who could otherwise go in as a guest. */
  get playNeedsFullAccount(): boolean {
    return this.value.full_account_needed || !this.value.guests;
  }

  async refresh(): Promise<void> {
    const answer = await fetchWaysIn().catch(() => null);
    if (answer) save('waysIn', (this.value = answer));
  }
}

export const waysIn = new WaysIn();
