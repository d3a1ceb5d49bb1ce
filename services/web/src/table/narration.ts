/** Each cue in words: the line under the pile, and all that a screen reader says. */
import { cardName, cardNames } from '../i18n/cards';
import { RULE_SETS } from '../rules/rulesets';
import { totalsAfter } from '../rules/scoring';
import { nameOf, sideName, sidesOf } from './seats';
import type { Cue } from './stage.svelte';
import type { SeatState } from './state';
import { text } from './text';

export function describePile({ pile, pile_face_down }: SeatState): string {
  const top = pile.at(-1);
  return top ? text().pileIs(pile.length + pile_face_down, cardName(top)) : text().emptyPile;
}

export function describeOpening(state: SeatState): string {
  const t = text();
  const jacks = state.turned_jacks.length
    ? ` ${t.turnedJack[RULE_SETS[state.rules].turnedJack]}: ${cardNames(state.turned_jacks)}.`
    : '';
  return `${t.hand(state.hand_number)}.${jacks} ${describePile(state)}`;
}

export function narrate(cue: Cue, state: SeatState): string {
  const t = text();
  switch (cue.kind) {
    case 'laid':
      return cue.timedOut
        ? t.timedOut(cardName(cue.card))
        : t.laid(nameOf(state, cue.seat), cardName(cue.card));
    case 'taken': {
      const who = nameOf(state, cue.seat);
      return cue.pisti ? t.pisti(who, cue.pisti) : (cue.swept ? t.swept : t.took)(who, cue.cards);
    }
    case 'hand':
      return `${describeOpening(state)} ${t.dealt(cardNames(state.hand))}`;
    case 'dealt':
      return t.dealt(cardNames(state.hand));
    case 'turn':
      return `${t.yourTurn}. ${describePile(state)}`;
    case 'scored':
      return sidesOf(state)
        .map((side) => `${sideName(state, side)} ${totalsAfter(state.sheets)[side]}`)
        .join(', ');
    case 'left':
      return t.hasLeft(nameOf(state, cue.seat));
    default:
      return '';
  }
}
