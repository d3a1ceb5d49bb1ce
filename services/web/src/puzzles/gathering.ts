/** Searches the player's latest matches for puzzles. */
import { fetchAnalysis } from '../api/coach';
import { isRefusal } from '../api/http';
import { fetchMatches } from '../api/league';
import type { Analysis } from '../api/schema';
import { fetchRecord } from '../api/tables';
import { raterOf } from '../bots/players';
import { fetchWeights } from '../offline/hard-weights';
import { PLAYER, recordOf } from '../offline/local-match';
import { finishedMatches, savedMatch } from '../offline/saved-match';
import type { MatchRecord } from '../rules/record';
import { byCoach, byRater } from './judges';
import { DEVICE, library } from './library.svelte';
import { puzzlesIn, turnsOf } from './puzzle';

const LATEST_MATCHES = 5;

const isSearched = (owner: string, match: string) => library.bookOf(owner).matches.includes(match);

export function keepFinds(account: string, id: string, record: MatchRecord, analysis: Analysis) {
  library.keep(account, id, puzzlesIn(turnsOf(record, analysis.seat), byCoach(analysis)));
}

/** The latest matches that were finished on this device. It needs no network. */
export async function gatherFromDevice(): Promise<void> {
  // An earlier release kept only its last match.
  for (const saved of [savedMatch(), ...finishedMatches()]) {
    if (!saved?.over || isSearched(DEVICE, saved.seed)) continue;
    const rater = await raterOf('hard', () => fetchWeights(saved.setup.players));
    library.keep(DEVICE, saved.seed, puzzlesIn(turnsOf(recordOf(saved), PLAYER), byRater(rater)));
  }
}

/** One match at a time, since the coach is shared by all players. */
export async function gatherFromServer(account: string): Promise<void> {
  const { matches } = await fetchMatches();
  for (const { table_id: id } of matches.slice(0, LATEST_MATCHES)) {
    if (library.account !== account) return;
    if (isSearched(account, id)) continue;
    try {
      const [record, analysis] = await Promise.all([fetchRecord(id), fetchAnalysis(id)]);
      keepFinds(account, id, record, analysis);
    } catch (error) {
      // A table that was void before its end has nothing to judge, now or later.
      if (isRefusal(error, 'no_record')) library.keep(account, id, []);
      else if (!isRefusal(error, 'match_not_over')) throw error;
    }
  }
}
