/** What the screens of a wait need to know of a ticket. */
import type { Ticket } from '../api/schema';
import { RULE_SETS } from '../rules/rulesets';

const TICK_MS = 250;
// A value of the line is shared, and a screen that opens later must not count from nought.
const queuedAt = new WeakMap<Ticket, number>();

export const waitsForPeople = ({ people_only, rules }: Ticket) =>
  people_only || !RULE_SETS[rules].botsFillOnlineSeats;

export function noteHeard(ticket: Ticket): number {
  if (!queuedAt.has(ticket)) queuedAt.set(ticket, Date.now() - ticket.waited_ms);
  return queuedAt.get(ticket)!;
}

/** Counts a ticket's whole seconds. Make it while a component is set up. */
export class Stopwatch {
  #now = $state(Date.now());

  constructor(readonly ticket: () => Ticket | null | undefined) {
    $effect(() => {
      const timer = setInterval(() => (this.#now = Date.now()), TICK_MS);
      return () => clearInterval(timer);
    });
  }

  get seconds(): number {
    const ticket = this.ticket();
    return ticket ? Math.max(0, Math.floor((this.#now - noteHeard(ticket)) / 1000)) : 0;
  }
}
