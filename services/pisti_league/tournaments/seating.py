"""Getting a bracket's matches their tables: what to ask matchmaking, and what its answer means."""

from collections.abc import Collection
from typing import Final, NamedTuple

from pisti_contracts.matchmaking_pb2 import SeatTournamentMatchRequest, SeatTournamentMatchResponse
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches, entrants
from pisti_league.tournaments import knockout, store
from pisti_league.tournaments.rules import bracket
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction

_AT_ONCE: Final = 16
# Longer than a call can take. Meanwhile no other replica asks for the same match.
_CLAIM_MS: Final = 30_000
_RETRY_MS: Final = 5000


class Claim(NamedTuple):
    match: Match
    request: SeatTournamentMatchRequest


def due(transaction: Transaction, now_ms: int) -> list[Match]:
    return store.matches_where(transaction, bracket_matches.c.seat_at_ms <= now_ms, limit=_AT_ONCE)


def claim(transaction: Transaction, moment: Moment) -> list[Claim]:
    journal.lock_service(transaction)
    claims = []
    for match in due(transaction, moment.now_ms):
        request = _request(transaction, match)
        if deleted := projections.deleted_among(transaction, request.account_ids):
            _forfeit(transaction, moment, Claim(match, request), deleted)
            continue
        claimed = match._replace(seat_at_ms=moment.now_ms + _CLAIM_MS)
        store.put_matches(transaction, claimed)
        claims.append(Claim(claimed, request))
    return claims


def note(
    transaction: Transaction, moment: Moment, claimed: Claim, answer: SeatTournamentMatchResponse
) -> None:
    journal.lock_service(transaction)
    match = claimed.match
    if store.match_at(transaction, match.tournament_id, match.round, match.slot) != match:
        return
    if answer.table_id:
        store.put_matches(transaction, match._replace(table_id=answer.table_id, seat_at_ms=None))
        # After a crash the table may be over before we learn which it was.
        if entered := journal.find(transaction, journal.match_key(answer.table_id)):
            knockout.count(transaction, moment, entered[1].table_closed)
        return
    # An outage of ours costs the missing player no time.
    since_ms = max(match.busy_since_ms or moment.now_ms, moment.up_since_ms)
    if moment.now_ms - since_ms >= to_ms(moment.settings.tournament_no_show_seconds):
        _forfeit(transaction, moment, claimed, answer.busy_account_ids)
    else:
        waiting = match._replace(busy_since_ms=since_ms, seat_at_ms=moment.now_ms + _RETRY_MS)
        store.put_matches(transaction, waiting)


def _request(transaction: Transaction, match: Match) -> SeatTournamentMatchRequest:
    sides = (
        store.entrants_of(transaction, match.tournament_id, entrants.c.seed == seed)
        for seed in match.seeds
    )
    return SeatTournamentMatchRequest(
        key=f"{match.tournament_id}/{match.round}/{match.slot}/{match.attempt}",
        tournament_id=match.tournament_id,
        rules=store.get(transaction, match.tournament_id).terms.rules,
        account_ids=[one.account_id for rivals in zip(*sides, strict=True) for one in rivals],
    )


def _forfeit(
    transaction: Transaction, moment: Moment, claimed: Claim, missing: Collection[str]
) -> None:
    seated = claimed.request.account_ids
    is_absent = [any(one in missing for one in seated[side::2]) for side in (0, 1)]
    decided = bracket.walkover(claimed.match, is_absent, DecidedBy.NO_SHOW)
    knockout.decide(transaction, moment, decided)
