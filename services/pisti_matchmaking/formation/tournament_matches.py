"""A match of a knock-out bracket, which the league asks for."""

from typing import Final

from sqlalchemy import select

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.table_pb2 import MODE_TOURNAMENT, TableSpec
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_matchmaking import locks
from pisti_matchmaking.formation import claims, store, withdrawals
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players import store as players
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.schema import tournament_matches
from pisti_platform.ids import is_id
from pisti_platform.refusals import Conflict, Invalid, invalid_field
from pisti_platform.storage.database import Transaction
from pisti_rules.rulesets import TARGETS
from pisti_table_link.options import check_options

_LONGEST_TEXT: Final = 200


def check(request: pb.SeatTournamentMatchRequest) -> None:
    check_options(len(request.account_ids), request.rules)
    # An empty id is a bot's seat.
    people = [one for one in request.account_ids if one]
    if not (people and all(map(is_id, people))) or len(set(people)) < len(people):
        raise invalid_field("account_ids", "must name at least one account, and none twice")
    for field, text in (("key", request.key), ("tournament_id", request.tournament_id)):
        if not _is_storable(text):
            raise invalid_field(field, f"must be 1 to {_LONGEST_TEXT} printable characters")


def requested(transaction: Transaction, moment: Moment, event: TournamentMatchRequested) -> None:
    request = pb.SeatTournamentMatchRequest(
        key=event.key,
        tournament_id=event.tournament_id,
        rules=event.rules,
        account_ids=event.account_ids,
    )
    answer = pb.TournamentMatchAnswered(
        key=event.key, tournament_id=event.tournament_id, asked_at_ms=event.asked_at_ms
    )
    try:
        check(request)
        _lock(transaction, request)
        # With no table and nobody busy, the league asks again and holds it against nobody.
        is_late = moment.now_ms > event.seat_by_ms or bool(maintenance.current(transaction))
        seated = seat(transaction, moment, request, event.asked_at_ms, is_late=is_late)
    except (Invalid, Conflict) as refusal:
        answer.refusal = refusal.code
    else:
        answer.busy_account_ids.extend(seated.busy_account_ids)
        if seated.table_id:
            answer.table_id = seated.table_id
    transaction.emit(event.tournament_id if _is_storable(event.tournament_id) else "", answer)


def seat(
    transaction: Transaction,
    moment: Moment,
    request: pb.SeatTournamentMatchRequest,
    asked_at_ms: int,
    *,
    is_late: bool = False,
) -> pb.SeatTournamentMatchResponse:
    _lock(transaction, request)
    known = select(tournament_matches).where(tournament_matches.c.key == request.key)
    if earlier := transaction.execute(known).first():
        if pb.SeatTournamentMatchRequest.FromString(earlier.request) != request:
            raise Conflict("key_reused", "That key was used for another match.")
        return pb.SeatTournamentMatchResponse(table_id=earlier.table_id)
    if is_late:
        return pb.SeatTournamentMatchResponse()
    maintenance.require_off(transaction, moment)

    held = [claim for one in request.account_ids if (claim := claims.of(transaction, one))]
    standings = players.among(transaction, request.account_ids)
    unable = {account_id for account_id, standing in standings.items() if not standing.may_play}
    unable |= {claim.account_id for claim in held if claim.kind == Kind.SEAT}
    if busy := [account_id for account_id in request.account_ids if account_id in unable]:
        return pb.SeatTournamentMatchResponse(busy_account_ids=busy)
    for claim in held:
        withdrawals.give_up(transaction, moment, claim, reason="tournament")
    terms = TableSpec(
        mode=MODE_TOURNAMENT,
        rules=request.rules,
        target=TARGETS[0],
        bot_level=moment.settings.bot_level,
        tournament_id=request.tournament_id,
    )
    wishes = dict.fromkeys(request.account_ids, Wish(None, asked_at_ms))
    table_id = store.form(transaction, moment, terms, request.account_ids, wishes)
    transaction.insert_rows(
        tournament_matches, [(request.key, request.SerializeToString(), table_id)]
    )
    return pb.SeatTournamentMatchResponse(table_id=table_id)


def lock_name(key: str) -> str:
    """Locked with the people, since another request may use the key for others."""
    return f"tournament match {key}"


def _lock(transaction: Transaction, request: pb.SeatTournamentMatchRequest) -> None:
    account_ids, key = list(request.account_ids), lock_name(request.key)
    locks.people_found(transaction, lambda: [key, *locks.company_of(transaction, account_ids)])


def _is_storable(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_TEXT and text.isprintable()
