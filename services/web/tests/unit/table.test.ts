import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { Frame } from '../../src/api/frames';
import { Refusal } from '../../src/api/http';
import { cardPlayed, handDealt, seatState } from '../../src/offline/seat-state';
import { isOver } from '../../src/rules/hand';
import { positionsOf } from '../../src/rules/record';
import { PLAYER_COUNTS, RULES_NAMES, type MatchSetup } from '../../src/rules/rulesets';
import type { TableLink } from '../../src/table/link';
import { placeOf } from '../../src/table/seats';
import { BEATS_MS, Stage } from '../../src/table/stage.svelte';
import { advance, type SeatState } from '../../src/table/state';
import { playedMatch, TEKLI } from './matches';

/** Each event of a match, with the state that a reload would give just after it. */
function eventsOf(setup: MatchSetup, seat: number) {
  const positions = positionsOf(playedMatch(setup).record);
  return positions.map(({ match, move }, seq) => {
    const body = move
      ? cardPlayed(positions[seq - 1]!.match, move.card, move.outcome, seat)
      : handDealt(match, seat);
    return { match, event: { ...body, seq }, state: seatState(match, seat, [], seq) };
  });
}

test.each(
  RULES_NAMES.flatMap((rules) =>
    PLAYER_COUNTS.map((players) => ({ rules, players, target: 101 as const })),
  ),
)('following the events gives the state that a reload would, in $rules for $players', (setup) => {
  for (let seat = 0; seat < setup.players; seat++) {
    const [first, ...rest] = eventsOf(setup, seat);
    let followed: SeatState = first!.state;
    for (const { match, event, state } of rest) {
      followed = advance(followed, event);
      const { hand_number, sheets, seq, result, totals } = state;
      if (isOver(match.hand))
        followed = advance(followed, {
          type: 'hand_scored',
          seq,
          hand_number,
          sheet: sheets.at(-1)!,
          deadline_ms: null,
        });
      if (result)
        followed = advance(followed, {
          type: 'match_ended',
          seq,
          status: 'finished',
          totals,
          result,
        });
      expect(followed).toEqual(state);
    }
  }
});

test('play goes counterclockwise on screen, but clockwise in the café', () => {
  const places = (rules: MatchSetup['rules']) =>
    [1, 2, 3, 0].map((seat) => placeOf({ seat: 1, players: 4, rules }, seat));
  expect(places('classic')).toEqual(['bottom', 'right', 'top', 'left']);
  expect(places('partnership')).toEqual(['bottom', 'right', 'top', 'left']);
  expect(places('cafe')).toEqual(['bottom', 'left', 'top', 'right']);
});

describe('the stage', () => {
  const steps = eventsOf(TEKLI, 0);
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  function stageAt(index: number, play: TableLink['play'] = async () => {}) {
    const cues: string[] = [];
    const stage = new Stage(
      { open() {}, close() {}, play, async leave() {} },
      () => 1,
      (cue) => cues.push(cue.kind),
    );
    stage.frame({ type: 'state', state: steps[index]!.state });
    return { stage, cues };
  }

  const myTurn = steps.findIndex(({ state }) => state.turn === 0);
  const theirCapture = steps.findIndex(
    ({ event }) => event.type === 'card_played' && event.seat === 1 && event.took && !event.hand,
  );

  test('a card is on the pile at once, and returns if it is refused', async () => {
    const { stage, cues } = stageAt(myTurn, () =>
      Promise.reject(new Refusal({ code: 'stale_seq' })),
    );
    const card = stage.state!.hand[0]!;
    stage.play(card);
    expect([stage.state!.pile.at(-1), stage.myTurn]).toEqual([card, false]);
    await vi.runAllTimersAsync();
    expect(stage.state).toEqual(steps[myTurn]!.state);
    expect(cues.at(-1)).toBe('refused');
  });

  test('touching the cards is told to the table only when the clock is about to run out', () => {
    const { stage } = stageAt(myTurn);
    const handling = (stage.link.handling = vi.fn());
    const { state } = steps[myTurn]!;
    const serverNowMs = Date.now() - 3_600_000;
    const clock = { ...state.clock, deadline_ms: serverNowMs + 20_000 };
    stage.time(serverNowMs);
    stage.frame({ type: 'state', state: { ...state, clock } });

    stage.handling();
    expect(handling).not.toHaveBeenCalled();
    vi.advanceTimersByTime(15_000);
    stage.handling();
    expect(handling).toHaveBeenCalledOnce();
  });

  test('a second card cannot be played while the first is on its way', () => {
    const play = vi.fn(() => new Promise<void>(() => {}));
    const { stage } = stageAt(myTurn, play);
    for (const card of stage.state!.hand) stage.play(card);
    expect(play).toHaveBeenCalledTimes(1);
  });

  test('a taking card lies on the pile long enough to read', () => {
    const { stage } = stageAt(theirCapture - 1);
    const { event, state } = steps[theirCapture]!;
    stage.frame(event);
    vi.advanceTimersByTime(800);
    expect(stage.state!.pile.at(-1)).toBe(state.plays.at(-1));
    vi.runAllTimers();
    expect(stage.state).toEqual(state);
  });

  test('a quick player cuts an animation short, and plays onto the true pile', () => {
    const { stage } = stageAt(theirCapture - 1);
    stage.frame(steps[theirCapture]!.event);
    const card = stage.state!.hand[0]!;
    stage.play(card);
    expect(stage.state!.pile).toEqual([card]);
  });

  test('a burst of frames is caught up with', () => {
    const { stage } = stageAt(0);
    const burst: Frame[] = steps.slice(1, 41).map(({ event }) => event);
    for (const frame of burst) stage.frame(frame);
    expect(stage.myTurn).toBe(false);
    vi.advanceTimersByTime(8000);
    expect(stage.state).toEqual(steps[40]!.state);
  });

  test('animations fit in the time that the server allows before a clock starts', () => {
    expect(BEATS_MS.land).toBeLessThanOrEqual(400);
    expect(BEATS_MS.land + BEATS_MS.read + BEATS_MS.take).toBeLessThanOrEqual(1200);
    expect(BEATS_MS.deal).toBeLessThanOrEqual(1200);
  });
});
