/** One shelf of tournaments at a time. The first page of the open ones and the player's is live. */
import type { TournamentList } from '../api/schema';
import { fetchTournaments, type Shelf } from '../api/tournaments';
import { Remote, type Source } from '../app/remote.svelte';
import { Live } from '../line/live.svelte';

export class Shelves {
  #shelf = $state<Shelf>('open');
  #further = $state.raw<TournamentList>();
  readonly #firstPages: Record<Shelf, Source<TournamentList | undefined>> = {
    open: new Live('tournaments'),
    mine: new Live('my_tournaments'),
    past: new Remote(async () => (this.#shelf === 'past' ? fetchTournaments('past') : undefined)),
  };

  get shelf(): Shelf {
    return this.#shelf;
  }

  set shelf(chosen: Shelf) {
    [this.#shelf, this.#further] = [chosen, undefined];
    // The line does not send a list again for each new entrant.
    if (chosen !== 'past') void this.reload();
  }

  get value() {
    const first = this.#firstPages[this.#shelf].value;
    if (!first) return undefined;
    const shown = first.tournaments.map((one) => one.tournament_id);
    const further = this.#further?.tournaments.filter((one) => !shown.includes(one.tournament_id));
    return {
      items: [...first.tournaments, ...(further ?? [])],
      next: (this.#further ?? first).next,
    };
  }

  get problem(): unknown {
    return this.#firstPages[this.#shelf].problem;
  }

  reload = (): Promise<void> => this.#firstPages[this.#shelf].reload();

  more = async (): Promise<void> => {
    const [shelf, cursor] = [this.#shelf, this.value?.next];
    if (!cursor) return;
    const { tournaments, next } = await fetchTournaments(shelf, cursor);
    if (shelf !== this.#shelf) return;
    this.#further = { tournaments: [...(this.#further?.tournaments ?? []), ...tournaments], next };
  };
}
