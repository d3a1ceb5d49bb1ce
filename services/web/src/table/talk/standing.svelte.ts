/** The player's warnings and mute. Make it while a component is set up. */
import type { Problem } from '../../api/http';
import type { ChatReason } from '../../api/schema';
import { line } from '../../line/line';
import { Live } from '../../line/live.svelte';

const TICK_MS = 1000;
// An older warning is in the inbox, and need not follow the player from table to table.
const RECENT_MS = 3_600_000;

export class Standing {
  readonly #live = new Live('chat_standing');
  #now = $state(line.now());

  readonly mutedUntil = $derived.by(() => {
    const until = this.#live.value?.muted_until_ms;
    return until && until > this.#now ? until : undefined;
  });

  /** While there is something to tell: a recent offence, or that the next one brings a mute. */
  readonly shown = $derived.by(() => {
    const { value } = this.#live;
    if (!value?.latest) return undefined;
    const isRecent = (value.latest.until_ms ?? value.latest.at_ms) > this.#now - RECENT_MS;
    if (!isRecent && value.offences_until_mute > 1) return undefined;
    return { ...value, latest: value.latest, isRecent };
  });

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
