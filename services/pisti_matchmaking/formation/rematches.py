"""A rematch: the same seats and terms again, once every person has accepted."""

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking.formation import acceptances, claims, offers, rules, store
from pisti_matchmaking.formation.rules import Formation, Off, Stage
from pisti_matchmaking.formation.store import Party
from pisti_matchmaking.lounges import stake_saga
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players import store as players
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue import separations
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_table_link.interface import table_not_found


@one_statement
def formation_of(transaction: Transaction, table_id: str, account_id: str) -> Formation:
    formation = store.find(transaction, table_id)
    if formation is None or not account_id or account_id not in formation.account_ids:
        raise table_not_found()
    return formation


def show(transaction: Transaction, moment: Moment, table_id: str, account_id: str) -> pb.Rematch:
    formation = formation_of(transaction, table_id, account_id)
    if following := store.find(transaction, formation.rematch_table_id or ""):
        if following.stage == Stage.CALLED_OFF:
            return pb.Rematch(reason=Off.CALLED_OFF)
        return pb.Rematch(
            available=True,
            accepted=range(len(formation.account_ids)),
            has_accepted=True,
            table_id=formation.rematch_table_id if following.stage == Stage.FORMED else None,
        )
    if not (formation.offers_rematch or formation.was_declined):
        return pb.Rematch()
    if reason := _why_off(transaction, moment, formation):
        return pb.Rematch(reason=reason)
    accepted_by = acceptances.at(transaction, formation).keys()
    seats = rules.seats_that_accept_rematch(formation, accepted_by)
    return pb.Rematch(available=True, accepted=seats, has_accepted=account_id in accepted_by)


def show_for_good(
    transaction: Transaction, moment: Moment, table_id: str, account_id: str
) -> pb.Rematch:
    """One who is told that it is off stops waiting, so must not be seated if it comes back."""
    store.lock(transaction, [table_id])
    rematch = show(transaction, moment, table_id, account_id)
    if not rematch.available and acceptances.has_accepted(transaction, table_id, account_id):
        acceptances.drop(transaction, account_id)
    return rematch


def is_open(transaction: Transaction, moment: Moment, table_id: str, account_id: str) -> bool:
    """Whether an acceptance would count."""
    return _is_on_offer(transaction, moment, formation_of(transaction, table_id, account_id))


def answer(transaction: Transaction, moment: Moment, request: pb.AnswerRematchRequest) -> None:
    store.lock(transaction, [request.table_id])
    formation = formation_of(transaction, request.table_id, request.account_id)
    if formation.closed_at_ms is None:
        raise Conflict("match_not_over", "A rematch can be asked for once the match is over.")
    if formation.rematch_table_id is None:
        if request.accept:
            wish = Wish(request.session_id or None, moment.now_ms)
            _accept(transaction, moment, formation, request.account_id, wish)
        else:
            offers.decline(transaction, request.table_id)


def _accept(
    transaction: Transaction, moment: Moment, formation: Formation, account_id: str, wish: Wish
) -> None:
    maintenance.require_off(transaction, moment)
    if not _is_on_offer(transaction, moment, formation):
        raise Conflict("rematch_unavailable", "A rematch is no longer possible.")
    spec, account_ids = formation.spec, formation.account_ids
    acceptances.add(transaction, account_id, spec.table_id, wish)
    wishes = acceptances.at(transaction, formation)
    if len(rules.seats_that_accept_rematch(formation, wishes.keys())) < len(account_ids):
        return
    offers.end(transaction, spec.table_id)
    if spec.lounge:
        terms = stake_saga.terms_in(moment, spec.lounge, spec.rules)
        (following,) = stake_saga.request(transaction, moment, [Party(terms, account_ids, wishes)])
        next_table_id = following.table_id
    else:
        next_table_id = store.form(transaction, moment, spec, account_ids, wishes)
    store.change(transaction, spec.table_id, offers_rematch=False, rematch_table_id=next_table_id)
    store.change(
        transaction, next_table_id, rematch_of=spec.table_id, room_code=formation.room_code
    )


def _is_on_offer(transaction: Transaction, moment: Moment, formation: Formation) -> bool:
    return formation.offers_rematch and not _why_off(transaction, moment, formation)


def _why_off(transaction: Transaction, moment: Moment, formation: Formation) -> Off | None:
    """In this order, a block reads as a refusal does at every moment."""
    if not rules.is_in_time_for_rematch(formation, moment):
        return Off.RAN_OUT
    spec, account_ids = formation.spec, formation.account_ids
    in_lounge, standings = bool(spec.lounge), players.among(transaction, account_ids).values()
    if (
        formation.was_declined
        or any(one.bars_rematch(spec.formed_at_ms, in_lounge=in_lounge) for one in standings)
        or separations.among(transaction, moment, account_ids, in_lounge=in_lounge)
    ):
        return Off.DECLINED
    if maintenance.current(transaction):
        return Off.MAINTENANCE
    return Off.MOVED_ON if claims.among(transaction, account_ids) else None
