/** An onlooker's frames, in the shape of a seat's that holds no cards, so that one stage shows both. */
import type { Frame } from '../api/frames';
import type {
  OnlookerFrames,
  OnlookerResult,
  OnlookerState,
  Result,
  SeatState,
} from '../api/schema';

export type OnlookerFrame = OnlookerFrames['from_server'];

function asResult({ winner, voided, winner_by_forfeit }: OnlookerResult): Result {
  return {
    winner: winner_by_forfeit ?? winner,
    by_forfeit: winner_by_forfeit !== null,
    voided,
    // Whoever has won, the closing tune is the glad one.
    won: winner !== null && !voided,
    void_reason: null,
    log_hash: '',
  };
}

function asSeatState({ result, clock, ...shown }: OnlookerState): SeatState & { onlooking: true } {
  return {
    ...shown,
    seat: 0,
    repeat_opponent: false,
    pledged: false,
    revealed: false,
    left_because: null,
    result: result && asResult(result),
    clock: { ...clock, bank_ms: [], kept_days: null },
    onlooking: true,
  };
}

/** Nothing, for a frame that changes nothing on the table. */
export function asSeatFrame(frame: OnlookerFrame): Frame | undefined {
  switch (frame.type) {
    case 'state':
      return { type: 'state', state: asSeatState(frame.state) };
    case 'hand_dealt':
      return { ...frame, hand: [] };
    case 'card_played':
      return frame.new_deal ? { ...frame, hand: [] } : frame;
    case 'match_ended':
      return { ...frame, result: asResult(frame.result) };
    case 'clock':
      return { ...frame, bank_ms: [] };
    case 'hand_scored':
    case 'renamed':
      return frame;
  }
}
