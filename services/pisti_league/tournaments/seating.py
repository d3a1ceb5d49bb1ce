"""Getting a bracket's matches their tables: what to ask matchmaking, and what its answer means.

While a request is on its way it may yet give a table. So until the latest is answered, nobody
forfeits and no seat changes hands, and a repeat is the same request again.
"""

from collections.abc import Container
from typing import Final

import structlog

from pisti_contracts.matchmaking_pb2 import TournamentMatchAnswered
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches, entrants
from pisti_league.tournaments import knockout, lifecycle, store
from pisti_league.tournaments.rules import bracket, table_requests
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import Entrant
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction

log = structlog.get_logger()

_AT_ONCE: Final = 16


def due(transaction: Transaction, now_ms: int) -> list[Match]:
    return store.matches_where(transaction, bracket_matches.c.seat_at_ms <= now_ms, limit=_AT_ONCE)


def call_due(transaction: Transaction, moment: Moment) -> None:
    journal.lock_service(transaction)
    for match in due(transaction, moment.now_ms):
        if match.asked_at_ms is None:
            _call(transaction, moment, match)
        else:
            # An outage of ours costs a busy player no time.
            _ask(transaction, moment, match._replace(busy_since_ms=None))


def note(transaction: Transaction, moment: Moment, answer: TournamentMatchAnswered) -> None:
    journal.lock_service(transaction)
    match = _waiting_for(transaction, answer)
    if match is None:
        return
    answered = match._replace(asked_at_ms=None, unanswered=0)
    if answer.table_id:
        store.put_matches(transaction, answered._replace(table_id=answer.table_id, seat_at_ms=None))
        # The result travels on another topic, and may have overtaken the answer.
        if entered := journal.find(transaction, journal.match_key(answer.table_id)):
            knockout.count(transaction, moment, entered[1].table_closed)
    elif answer.refusal:
        log.error("a bracket's match was refused", key=answer.key, reason=answer.refusal)
    elif answer.asked_at_ms == match.asked_at_ms:
        _wait_or_give_up(transaction, moment, answered, answer)


def _waiting_for(transaction: Transaction, answer: TournamentMatchAnswered) -> Match | None:
    waiting = store.matches_where(
        transaction,
        bracket_matches.c.tournament_id == answer.tournament_id,
        bracket_matches.c.seat_at_ms.is_not(None),
    )
    return next((one for one in waiting if table_requests.key_of(one) == answer.key), None)


def _call(transaction: Transaction, moment: Moment, match: Match) -> None:
    seated = _seated(transaction, match)
    still_in = lifecycle.without_barred(transaction, list(seated.values()), moment.now_ms)
    gone = [one.account_id for one in seated.values() if one not in still_in]
    only_deleted = len(projections.deleted_among(transaction, gone)) == len(gone)
    reason = DecidedBy.NO_SHOW if only_deleted else DecidedBy.FORFEIT
    _go_on_without(transaction, moment, match, gone, reason)


def _wait_or_give_up(
    transaction: Transaction, moment: Moment, match: Match, answer: TournamentMatchAnswered
) -> None:
    asked_at_ms = answer.asked_at_ms
    if not answer.busy_account_ids or moment.now_ms > asked_at_ms + table_requests.GOOD_FOR_MS:
        # The request or its answer was held up, so the wait starts again.
        again_ms = max(moment.now_ms, asked_at_ms + table_requests.GOOD_FOR_MS)
        store.put_matches(transaction, match._replace(busy_since_ms=None, seat_at_ms=again_ms))
        return
    since_ms = max(match.busy_since_ms or asked_at_ms, moment.up_since_ms)
    until_ms = since_ms + to_ms(moment.settings.tournament_no_show_seconds)
    if asked_at_ms >= until_ms:
        _go_on_without(transaction, moment, match, answer.busy_account_ids, DecidedBy.NO_SHOW)
    else:
        again_ms = min(until_ms, asked_at_ms + table_requests.busy_pause_ms(asked_at_ms - since_ms))
        store.put_matches(transaction, match._replace(busy_since_ms=since_ms, seat_at_ms=again_ms))


def _go_on_without(
    transaction: Transaction,
    moment: Moment,
    match: Match,
    missing: Container[str],
    reason: DecidedBy,
) -> None:
    """Bots take their seats. A side that is left with no person is out."""
    seated = _seated(transaction, match)
    match = match.with_bots(seat for seat, one in seated.items() if one.account_id in missing)
    is_absent = match.bots_alone(store.get(transaction, match.tournament_id).terms.players)
    if any(is_absent):
        knockout.decide(transaction, moment, bracket.walkover(match, is_absent, reason))
    else:
        _ask(transaction, moment, match)


def _ask(transaction: Transaction, moment: Moment, match: Match) -> None:
    terms, seated = store.get(transaction, match.tournament_id).terms, _seated(transaction, match)
    request = TournamentMatchRequested(
        key=table_requests.key_of(match),
        tournament_id=match.tournament_id,
        rules=terms.rules,
        account_ids=[seated[n].account_id if n in seated else "" for n in range(terms.players)],
        asked_at_ms=moment.now_ms,
        seat_by_ms=moment.now_ms + table_requests.GOOD_FOR_MS,
    )
    transaction.emit(match.tournament_id, request)
    asked = match._replace(
        asked_at_ms=moment.now_ms,
        seat_at_ms=moment.now_ms + table_requests.repeat_pause_ms(match.unanswered),
        unanswered=match.unanswered + 1,
    )
    store.put_matches(transaction, asked)


def _seated(transaction: Transaction, match: Match) -> dict[int, Entrant]:
    """By seat, without those whose seats bots have taken."""
    seated: dict[int, Entrant] = {}
    for side, seed in enumerate(match.seeds):
        team = store.entrants_of(transaction, match.tournament_id, entrants.c.seed == seed)
        seated |= {side + 2 * number: one for number, one in enumerate(team)}
    return {seat: one for seat, one in seated.items() if not match.has_bot(seat)}
