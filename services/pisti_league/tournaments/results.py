"""What a closed table means for the match of a knock-out or a round robin that it was made for."""

from typing import Final

from pisti_contracts.table_pb2 import Outcome, TableClosed
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches
from pisti_league.tournaments import changes, knockout, round_robin, store
from pisti_league.tournaments.rules import bracket, fixtures
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.store import Stage
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction

_TABLES_TRIED: Final = 5


def count(transaction: Transaction, moment: Moment, closed: TableClosed) -> None:
    if not closed.spec.tournament_id:
        return
    is_at_table = bracket_matches.c.table_id == closed.spec.table_id
    for match in store.matches_where(transaction, is_at_table):
        if store.get(transaction, match.tournament_id).stage != Stage.DRAWN:
            continue
        outcome = closed.outcome
        again_ms = moment.now_ms + to_ms(moment.settings.tournament_break_seconds)
        again = match._replace(table_id=None).due_at(again_ms).with_bots(bracket.leavers(outcome))
        if not outcome.void_reason or any(again.bots_alone(len(outcome.seats))):
            decide(transaction, moment, _judged(transaction, match, outcome), outcome.ended_at_ms)
        elif not bracket.is_nobodys_fault(outcome):
            # One partner left before the deal, and the other plays on with a bot.
            changes.put_match(transaction, moment, again)
        elif match.attempt < _TABLES_TRIED:
            changes.put_match(transaction, moment, again._replace(attempt=match.attempt + 1))
        else:
            decide(transaction, moment, _with_no_table(match), moment.now_ms)


def decide(transaction: Transaction, moment: Moment, match: Match, at_ms: int) -> None:
    """`match` has its winner, or nobody, and the reason. It ended at `at_ms`."""
    if match.is_fixture:
        round_robin.decide(transaction, moment, match, at_ms)
    else:
        knockout.decide(transaction, moment, match)


def _judged(transaction: Transaction, match: Match, outcome: Outcome) -> Match:
    if not match.is_fixture:
        return bracket.judged(match, outcome)
    # A void, too, may have overtaken matchmaking's answer.
    if round_robin.is_voided(transaction, match.table_id or ""):
        return fixtures.voided(match)
    return fixtures.judged(match, outcome)


def _with_no_table(match: Match) -> Match:
    if match.is_fixture:
        return fixtures.voided(match)
    return match._replace(winner=min(match.seeds), decided_by=DecidedBy.SEED)
