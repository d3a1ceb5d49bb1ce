"""Announcing, starting and cancelling a league night, and what follows when its host is gone."""

from sqlalchemy import select

from pisti_contracts import invitees_pb2 as pb
from pisti_contracts.account_admin_pb2 import BanBegan
from pisti_contracts.tournaments_pb2 import RegisterRequest, TournamentTerms
from pisti_league.invitees import inviting, telling
from pisti_league.invitees import store as invitees
from pisti_league.invitees.inviting import Change
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.nights import rules
from pisti_league.schema import doors, tournaments
from pisti_league.tournaments import changes, dropouts, lifecycle, maintenance, registration, store
from pisti_league.tournaments.changes import News
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules.entrant import Status
from pisti_league.tournaments.rules.terms import is_season
from pisti_league.tournaments.store import OVER, Stage, Tournament
from pisti_platform.calendar import DAY_MS
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.storage.database import Transaction


def hold(
    transaction: Transaction,
    moment: Moment,
    request: pb.HoldNightRequest,
    tournament_id: str,
    terms: TournamentTerms,
    invited: Change,
) -> str:
    """Gives its id, which for a repeated request is the earlier one."""
    host_id, now_ms = request.account_id, moment.now_ms
    key = rules.key_of(host_id, request.request_id or tournament_id)
    journal.lock_service(transaction)
    if earlier := lifecycle.with_key(transaction, key):
        return earlier.tournament_id
    registration.require_no_ban(transaction, now_ms, host_id)
    if projections.deleted_among(transaction, [host_id]):
        raise NotFound("account_not_found", "There is no such account.")
    _require_allowance(transaction, moment, host_id)
    lifecycle.create(transaction, now_ms, tournament_id, key, terms, host_id)
    if not request.host_sits_out:
        entry = RegisterRequest(account_id=host_id, tournament_id=tournament_id)
        registration.register(transaction, now_ms, entry, fresh_code="")
    inviting.change(transaction, moment, tournament_id, host_id, invited)
    return tournament_id


def start(transaction: Transaction, now_ms: int, request: pb.StartNightRequest) -> None:
    """Nobody is seated unawares: only a player who has checked in is drawn."""
    journal.lock_service(transaction)
    tournament_id, host_id = request.tournament_id, request.account_id
    night, _ = inviting.run_by(transaction, tournament_id, host_id)
    if night.stage in OVER:
        raise Conflict("tournament_over", "The tournament is over.")
    if night.stage != Stage.OPEN or now_ms >= night.starts_at_ms:
        return
    if is_season(night.terms):
        raise Conflict("season_cannot_start_early", "A season starts at the time announced.")
    if maintenance.current(transaction).is_on:
        raise Conflict("maintenance", "No new match starts during maintenance.", until_ms=None)
    was_checking_in = night.is_checking_in(now_ms)
    if was_checking_in and request.call_only:
        return
    night = _move(transaction, now_ms, night, now_ms + rules.CALL_MS)
    if store.entrant(transaction, tournament_id, host_id):
        registration.check_in(transaction, now_ms, tournament_id, host_id)
    entrants = store.entrants_of(transaction, tournament_id)
    due = [one for one in entrants if one.status != Status.CHECKED_IN]
    if was_checking_in:
        rules.require_enough(night.terms, len(entrants) - len(due))
        _move(transaction, now_ms, night, now_ms)
        return
    changes.tell(transaction, now_ms, due, News.CHECK_IN_OPEN)
    entered = {one.account_id for one in entrants}
    for one in invitees.of(transaction, tournament_id):
        if one.waits and one.account_id not in entered:
            telling.tell(transaction, now_ms, night, one.account_id, News.INVITED, host_id=host_id)


def cancel(transaction: Transaction, moment: Moment, tournament_id: str, host_id: str) -> None:
    journal.lock_service(transaction)
    night, _ = inviting.run_by(transaction, tournament_id, host_id)
    if night.stage == Stage.FINISHED:
        raise Conflict("tournament_over", "The tournament is over.")
    lifecycle.cancel(transaction, moment, tournament_id, CancelReason.HOST, by=host_id)


def host_banned(transaction: Transaction, moment: Moment, event: BanBegan) -> None:
    if dropouts.is_news(moment, event):
        for night in _held_by(transaction, event.account_id):
            _lose_host(transaction, moment, night, event.account_id)


def host_deleted(transaction: Transaction, moment: Moment, host_id: str) -> None:
    """The titles are the host's own words, so they are erased."""
    for night in _held_by(transaction, host_id):
        night.terms.ClearField("name")
        changes.put_status(transaction, moment.now_ms, night)
        _lose_host(transaction, moment, night, host_id)


def _held_by(transaction: Transaction, host_id: str) -> list[Tournament]:
    return store.where(transaction, invitees.hosted_by(host_id))


def _lose_host(transaction: Transaction, moment: Moment, night: Tournament, host_id: str) -> None:
    """One that has begun is played out, since the others' results rest on it."""
    is_it = doors.c.tournament_id == night.tournament_id
    transaction.execute(doors.update().where(is_it).values(link_code=None))
    if night.stage == Stage.OPEN:
        lifecycle.cancel(
            transaction, moment, night.tournament_id, CancelReason.HOST_GONE, by=host_id
        )


def _move(transaction: Transaction, now_ms: int, night: Tournament, at_ms: int) -> Tournament:
    terms = rules.started_at(night.terms, now_ms, at_ms)
    moved = night._replace(terms=terms, starts_at_ms=terms.starts_at_ms, due_ms=terms.starts_at_ms)
    changes.put_status(transaction, now_ms, moved)
    return moved


def _require_allowance(transaction: Transaction, moment: Moment, host_id: str) -> None:
    not_over = store.where(
        transaction, invitees.hosted_by(host_id), tournaments.c.stage.not_in(OVER)
    )
    is_recent = doors.c.created_ms > moment.now_ms - DAY_MS
    recent = select(doors.c.created_ms).where(doors.c.host_id == host_id, is_recent)
    rules.require_allowance(
        len(not_over),
        moment.settings.max_league_nights,
        list(transaction.execute(recent).scalars()),
        moment.now_ms,
    )
