/** The player's warnings and mute. Make it while a component is set up. */
import type { Problem } from '../../api/http';
import type { ChatReason } from '../../api/schema';
import { line } from '../../line/line';
import { Live } from '../../line/live.svelte';

const TICK_MS = 1000;

export class Standing {
  readonly #live = new Live('chat_standing');
  #now = $state(line.now());

  readonly mutedUntil = $derived.by(() => {
    const until = this.#live.value?.muted_until_ms;
    return until && until > this.#now ? until : undefined;
  });

  get value() {
    return this.#live.value;
  }

  constructor() {
    // No frame comes when a mute runs out, and one long timer would stop while the phone sleeps.
    $effect(() => {
      if (!this.mutedUntil) return;
      const timer = setInterval(() => (this.#now = line.now()), TICK_MS);
      return () => clearInterval(timer);
    });
  }

  /** Takes in a refused line. False if the refusal does not say where the player stands. */
  learn({ reason, until_ms = null, ...facts }: Problem): boolean {
    const { warnings, offences_until_mute, next_mute_minutes } = facts;
    if (warnings === undefined || !offences_until_mute || !next_mute_minutes) {
      void this.#live.reload();
      return false;
    }
    const latest = { reason: reason as ChatReason, at_ms: line.now(), until_ms };
    const muted_until_ms = until_ms;
    this.#live.set({ warnings, offences_until_mute, next_mute_minutes, muted_until_ms, latest });
    return true;
  }
}
