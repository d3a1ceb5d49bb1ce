import { words } from '../i18n/words';
import type { SeatState, TableFacts } from './state';
import { text } from './text';

/** What the match is played for. At a friendly table, only whether others can watch. */
export function describeStakes(table: SeatState): string {
  const { lounge, stake, repeat_opponent, tournament_id } = table;
  return [
    tournament_id && words().modes.tournament,
    lounge && (words().lounges[lounge] ?? words().modes.lounge),
    table.mode === 'private' && table.watchable && text().openToOnlookers,
    repeat_opponent ? text().unstaked : stake && words().chips(stake),
  ]
    .filter(Boolean)
    .join(' · ');
}

export const isPublic = ({ mode }: Pick<TableFacts, 'mode'>) =>
  mode === 'quick' || mode === 'lounge';

/** Whether its result moves SP. */
export const isRated = (table: Pick<TableFacts, 'mode' | 'repeat_opponent'>) =>
  isPublic(table) && !table.repeat_opponent;
