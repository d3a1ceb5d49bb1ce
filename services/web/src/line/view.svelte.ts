/** The latest value of one view, shared by all the screens that show it. */
import { fetchView, type ViewName } from './views';

export class View {
  value = $state.raw<unknown>();
  /** Why the last read failed. Beside a value, it means that the value may be stale. */
  problem = $state.raw<unknown>();
  users = 0;
  /** A frame that was read before this ask is older than something that the player did. */
  ask = 0;
  #turn = 0;
  #waiting: (() => void)[] = [];
  #overdue?: ReturnType<typeof setTimeout>;

  constructor(
    readonly name: ViewName,
    readonly id: string | null,
  ) {}

  show(value: unknown): void {
    this.value = value;
    this.#settle(undefined);
  }

  fail(problem: unknown): void {
    this.#settle(problem);
  }

  /** Resolves at the next value or problem. If neither comes in time, `late` is called. */
  expect(withinMs: number, late: () => void): Promise<void> {
    this.#turn++;
    clearTimeout(this.#overdue);
    this.#overdue = setTimeout(late, withinMs);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** By the view's route. The answer is dropped if a newer one has come meanwhile. */
  async fetch(): Promise<void> {
    const turn = ++this.#turn;
    try {
      const value = await fetchView(this.name, this.id);
      if (turn === this.#turn) this.show(value);
    } catch (error) {
      if (turn === this.#turn) this.fail(error);
    }
  }

  #settle(problem: unknown): void {
    this.problem = problem;
    this.#turn++;
    clearTimeout(this.#overdue);
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
