"""What a knock-out or a round robin adds to a player's history and statistics.

It is worked out on reading, so it also holds for matches that an earlier release counted.
"""

from sqlalchemy import exists, literal, select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_league.journal.store import match_key, void_key
from pisti_league.schema import bracket_matches, entrants, journal
from pisti_league.standings.rules.results import Ending, results_of
from pisti_league.tournaments import store
from pisti_league.tournaments.rules.bracket import DecidedBy
from pisti_league.tournaments.rules.ranking import points_of
from pisti_matchlog.forfeits import wins_by_forfeit
from pisti_platform.storage.database import Transaction
from pisti_rules.hand import side_of


def bracket_result(transaction: Transaction, table_id: str, seat: int) -> str | None:
    """For the seat's side, if the table decided a match of a bracket."""
    for match in store.matches_where(transaction, bracket_matches.c.table_id == table_id):
        if match.is_fixture or not match.decided_by:
            continue
        if match.winner != match.seeds[side_of(seat)]:
            return "out"
        goes_on = store.match_at(transaction, match.tournament_id, match.round + 1, match.slot // 2)
        return "through" if goes_on else "champion"
    return None


def fixture_points(transaction: Transaction, table_id: str, seat: int) -> int | None:
    """For the seat's side, if the table decided a match of a round robin."""
    for match in store.matches_where(transaction, bracket_matches.c.table_id == table_id):
        if match.is_fixture and match.decided_by:
            return points_of(match, match.seeds[side_of(seat)])
    return None


def wins_against_the_cards(transaction: Transaction, account_id: str) -> int:
    """The player's wins by forfeit that the statistics' projection has as losses."""
    match, voids = bracket_matches.c, journal.alias()
    is_theirs = (match.tournament_id == entrants.c.tournament_id) & entrants.c.seed.in_(
        [match.first_seed, match.second_seed]
    )
    candidates = (
        select(journal.c.entry)
        .select_from(entrants)
        .join(bracket_matches, is_theirs)
        .join(journal, journal.c.key == literal(match_key("")) + match.table_id)
        .where(
            entrants.c.account_id == account_id,
            match.decided_by.is_distinct_from(DecidedBy.CARDS),
            ~exists().where(voids.c.key == literal(void_key("")) + match.table_id),
        )
    )
    tables = [
        JournalEntry.FromString(row.entry).table_closed for row in transaction.execute(candidates)
    ]
    return sum(
        wins_by_forfeit(closed.spec, closed.outcome, result.seat)
        for closed in tables
        for result in results_of(closed)
        if result.account_id == account_id and result.ending is Ending.LOST
    )
