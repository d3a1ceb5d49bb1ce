/** What this device is done with, over a reload and in all its tabs. */
import { load, save, watch } from '../app/storage';

const REMEMBERED = 20;

class Marks {
  readonly #key: string;
  #ids = $state.raw<string[]>([]);

  constructor(key: string) {
    this.#key = key;
    const read = () => (this.#ids = [load<string[]>(key) ?? []].flat());
    read();
    watch(key, read);
  }

  has = (id: string): boolean => this.#ids.includes(id);

  add(id: string): void {
    this.#ids = [id, ...this.#ids].slice(0, REMEMBERED);
    save(this.#key, this.#ids);
  }
}

/** Announcements that the player has closed. */
export const closed = new Marks('closed-announcements');
/** What has been on the screen, so that a table need not show it. */
export const seen = new Marks('seen-announcements');

export const maintenanceId = ({ since_ms }: { since_ms: number }) => `maintenance ${since_ms}`;
