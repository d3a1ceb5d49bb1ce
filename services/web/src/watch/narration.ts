/** Each cue in words, for somebody who holds no cards. */
import { describeOpening, narrate } from '../table/narration';
import { sideName } from '../table/seats';
import type { Cue } from '../table/stage.svelte';
import type { SeatState } from '../table/state';
import { text as tableText } from '../table/text';
import { text } from './text';

export function describeEnd(table: SeatState): string {
  const { winner = null, voided, by_forfeit } = table.result ?? {};
  if (voided) return tableText().voided;
  if (winner === null) return tableText().cancelled;
  return (by_forfeit ? text().wonByForfeit : text().won)(sideName(table, winner));
}

export function narrateToOnlooker(cue: Cue, table: SeatState): string {
  switch (cue.kind) {
    case 'hand':
      return describeOpening(table);
    case 'dealt':
      return text().dealt;
    case 'ended':
      return describeEnd(table);
    default:
      return narrate(cue, table);
  }
}
