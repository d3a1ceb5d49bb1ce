/** A switch that the server keeps. It moves at once, and moves back if the server refuses. */
import { notices } from '../app/notices.svelte';

export class Switch {
  #unsaved = $state<boolean>();
  #latest = Promise.resolve();

  constructor(
    readonly saved: () => boolean,
    readonly save: (on: boolean) => Promise<unknown>,
  ) {}

  get isOn(): boolean {
    return this.#unsaved ?? this.saved();
  }

  /** Saves one at a time, so that the last tap is the one that stands. */
  set isOn(on: boolean) {
    this.#unsaved = on;
    const saving = (this.#latest = this.#latest.then(async () => {
      await this.save(on).catch(notices.refuse);
      if (saving === this.#latest) this.#unsaved = undefined;
    }));
  }
}
