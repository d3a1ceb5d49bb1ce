/** Answers of the server that a screen shows. Make them while the component is being set up. */
import { untrack } from 'svelte';
import { isTransient } from '../api/http';

const RETRY_MS = 4000;

export interface Source<T> {
  readonly value: T | undefined;
  /** Why the last try failed. Beside a value, it means that the value may be stale. */
  readonly problem: unknown;
  reload: () => Promise<void>;
}

export interface Refreshing<T> {
  /** How soon to ask again, given the last answer; never, if it gives nothing. */
  everyMs?: (value: T) => number | false | undefined;
}

/** It asks again when any state that `ask` reads has changed, and by itself through an outage. */
export class Remote<T> implements Source<T> {
  value = $state.raw<T>();
  problem = $state.raw<unknown>();
  readonly #ask: () => Promise<T>;
  readonly #everyMs: Refreshing<T>['everyMs'];
  #turn = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(ask: () => Promise<T>, { everyMs }: Refreshing<T> = {}) {
    this.#ask = ask;
    this.#everyMs = everyMs;
    $effect(() => {
      // What is shown answers another question, so it must not outlast a failure.
      void this.#take(ask(), { keepOnFailure: false });
      return () => void this.#nextTurn();
    });
  }

  reload = (): Promise<void> => this.#take(untrack(this.#ask), { keepOnFailure: true });

  /** Shows an answer that came another way. One that is still on its way is older, and is dropped. */
  set = (value: T): void => {
    this.#nextTurn();
    this.value = value;
    this.problem = undefined;
    const waitMs = this.#everyMs?.(value);
    if (waitMs) this.#timer = setTimeout(this.reload, waitMs);
  };

  async #take(answer: Promise<T>, { keepOnFailure }: { keepOnFailure: boolean }): Promise<void> {
    const turn = this.#nextTurn();
    try {
      const value = await answer;
      if (turn === this.#turn) this.set(value);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.problem = error;
      if (!keepOnFailure) this.value = undefined;
      if (isTransient(error)) this.#timer = setTimeout(this.reload, RETRY_MS);
    }
  }

  #nextTurn(): number {
    clearTimeout(this.#timer);
    return ++this.#turn;
  }
}

export interface Portion<Item, Cursor> {
  items: Item[];
  next: Cursor | null;
}

/** A list that grows a page at a time. */
export class Feed<Item, Cursor> extends Remote<Portion<Item, Cursor>> {
  readonly #page: (cursor?: Cursor) => Promise<Portion<Item, Cursor>>;

  constructor(page: (cursor?: Cursor) => Promise<Portion<Item, Cursor>>) {
    super(() => page());
    this.#page = page;
  }

  more = async (): Promise<void> => {
    const shown = this.value;
    if (!shown?.next) return;
    const { items, next } = await this.#page(shown.next);
    if (shown === this.value) this.set({ items: [...shown.items, ...items], next });
  };
}
