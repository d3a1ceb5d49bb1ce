"""Getting a tournament's matches their tables: what to ask matchmaking, and what its answer means.

While a request is on its way it may yet give a table. So until the latest is answered, nobody
forfeits and no seat changes hands, and a repeat is the same request again.
"""

from collections.abc import Collection, Container
from typing import Final

import structlog

from pisti_contracts.matchmaking_pb2 import TournamentMatchAnswered
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches
from pisti_league.tournaments import changes, lifecycle, results, round_robin, store
from pisti_league.tournaments.changes import News
from pisti_league.tournaments.rules import bracket, table_requests
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import Entrant, Status
from pisti_platform.storage.database import Transaction

log = structlog.get_logger()

_AT_ONCE: Final = 16


def due(transaction: Transaction, now_ms: int) -> list[Match]:
    return store.matches_where(transaction, bracket_matches.c.seat_at_ms <= now_ms, limit=_AT_ONCE)


def call_due(transaction: Transaction, moment: Moment) -> None:
    journal.lock_service(transaction)
    for match in due(transaction, moment.now_ms):
        if match.is_fixture and store.match_at(transaction, *match[:3]) != match:
            # Its round has just been postponed.
            continue
        if match.is_planned:
            round_robin.call(transaction, moment, match)
        elif match.asked_at_ms is None:
            _call(transaction, moment, match)
        else:
            # An outage of ours costs a busy player no time.
            _ask(transaction, moment, match._replace(busy_since_ms=moment.now_ms))


def note(transaction: Transaction, moment: Moment, answer: TournamentMatchAnswered) -> None:
    journal.lock_service(transaction)
    match = _waiting_for(transaction, answer)
    if match is None:
        return
    answered = match._replace(asked_at_ms=None, unanswered=0)
    if answer.table_id:
        _note_table(transaction, moment, answered, answer)
    elif answer.refusal:
        log.error("a bracket's match was refused", key=answer.key, reason=answer.refusal)
    elif answer.asked_at_ms == match.asked_at_ms:
        _wait_or_give_up(transaction, moment, answered, answer)


def freed(transaction: Transaction, moment: Moment, account_ids: Collection[str]) -> None:
    """They have left a table, so a match that waits for nobody else is asked for at once."""
    journal.lock_service(transaction)
    for entrant in store.still_playing(transaction, account_ids):
        is_waiting = bracket_matches.c.seat_at_ms > 0, bracket_matches.c.busy_seats != 0
        for match in store.matches_where(transaction, store.has_side_of(entrant), *is_waiting):
            seated = _seated(transaction, match).items()
            rest = match.with_busy(
                seat for seat, one in seated if match.is_busy(seat) and one != entrant
            )
            if rest.busy_seats or match.asked_at_ms:
                changes.put_match(transaction, moment, rest)
            else:
                _call(transaction, moment, rest)


def _note_table(
    transaction: Transaction, moment: Moment, match: Match, answer: TournamentMatchAnswered
) -> None:
    # The result travels on another topic, and may have overtaken the answer.
    entered = journal.find(transaction, journal.match_key(answer.table_id))
    seated_ms = min(moment.now_ms, answer.asked_at_ms + table_requests.GOOD_FOR_MS)
    is_past = bool(entered) or moment.now_ms > seated_ms + moment.settings.waits.seat_ms
    seated = match._replace(
        table_id=answer.table_id, seat_at_ms=None, busy_since_ms=seated_ms, busy_seats=0
    )
    changes.put_match(transaction, moment, seated, is_past=is_past)
    if entered:
        results.count(transaction, moment, entered[1].table_closed)


def _waiting_for(transaction: Transaction, answer: TournamentMatchAnswered) -> Match | None:
    waiting = store.matches_where(
        transaction,
        bracket_matches.c.tournament_id == answer.tournament_id,
        bracket_matches.c.seat_at_ms.is_not(None),
    )
    return next((one for one in waiting if table_requests.key_of(one) == answer.key), None)


def _call(transaction: Transaction, moment: Moment, match: Match) -> None:
    seated, now_ms = _seated(transaction, match), moment.now_ms
    if round_robin.is_too_late(transaction, match, now_ms):
        round_robin.postpone(transaction, moment, match)
        return
    if match.is_fixture:
        # A ban costs the rounds that fall in it, and no more.
        account_ids = [one.account_id for one in seated.values()]
        barred = projections.barred_among(transaction, account_ids, now_ms)
        still_in = [
            one
            for one in seated.values()
            if one.status == Status.PLAYING and one.account_id not in barred
        ]
    else:
        still_in = lifecycle.without_barred(transaction, now_ms, list(seated.values()), now_ms)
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
        changes.put_match(transaction, moment, match.due_at(again_ms))
        return
    since_ms = max(match.busy_since_ms or asked_at_ms, moment.up_since_ms)
    until_ms = since_ms + moment.settings.waits.busy_ms
    if asked_at_ms >= until_ms:
        _go_on_without(transaction, moment, match, answer.busy_account_ids, DecidedBy.NO_SHOW)
        return
    seated = _seated(transaction, match).items()
    waiting = match.with_busy(n for n, one in seated if one.account_id in answer.busy_account_ids)
    # Matchmaking may hear a moment after us that a player has left their table.
    waited_ms = asked_at_ms - since_ms if waiting == match else 0
    again_ms = min(until_ms, asked_at_ms + table_requests.busy_pause_ms(waited_ms))
    changes.put_match(
        transaction, moment, waiting._replace(busy_since_ms=since_ms, seat_at_ms=again_ms)
    )


def _go_on_without(
    transaction: Transaction,
    moment: Moment,
    match: Match,
    missing: Container[str],
    reason: DecidedBy,
) -> None:
    """Bots take their seats. A side that is left with no person is out."""
    seated = _seated(transaction, match)
    replaced = {seat: one for seat, one in seated.items() if one.account_id in missing}
    match = match.with_bots(replaced)
    is_absent = match.bots_alone(store.get(transaction, match.tournament_id).terms.players)
    if any(is_absent):
        conceded = bracket.walkover(match, is_absent, reason)
        results.decide(transaction, moment, conceded, moment.now_ms)
        return
    for seat, one in replaced.items():
        if one.status == Status.PLAYING:
            changes.tell(transaction, moment.now_ms, [one], News.REPLACED)
        partners = [seated[seat ^ 2]]
        changes.tell(transaction, moment.now_ms, partners, News.PARTNER_REPLACED, one.account_id)
    _ask(transaction, moment, match.with_busy(()) if replaced else match)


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
    changes.put_match(transaction, moment, asked)


def _seated(transaction: Transaction, match: Match) -> dict[int, Entrant]:
    """By seat, without those whose seats bots have taken."""
    players = store.players_of(transaction, match)
    return {seat: one for seat, one in players.items() if not match.has_bot(seat)}
