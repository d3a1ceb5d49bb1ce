/** The tables that the player can watch now. Make it while a component is set up. */
import type { Friend } from '../api/schema';
import { Live } from '../line/live.svelte';

export interface FriendsTable {
  tableId: string;
  friends: Friend[];
}

/** Friends who play each other are listed once. */
export function byTable(friends: Friend[]): FriendsTable[] {
  const sorted = friends.toSorted((a, b) => a.name.localeCompare(b.name, 'tr'));
  return sorted.flatMap(({ table_id: tableId }, at) =>
    tableId && sorted.findIndex((one) => one.table_id === tableId) === at
      ? [{ tableId, friends: sorted.filter((one) => one.table_id === tableId) }]
      : [],
  );
}

export class TablesOnOffer {
  readonly choice = new Live('featured_table');
  readonly #circle = new Live('friends');

  readonly featured = $derived(this.choice.value?.table);
  readonly ofFriends = $derived(
    byTable(this.#circle.value?.friends ?? []).filter(
      ({ tableId }) => tableId !== this.featured?.table_id,
    ),
  );
  readonly isEmpty = $derived(!this.featured && !this.ofFriends.length);
}
