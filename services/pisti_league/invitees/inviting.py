"""Inviting players to a tournament, taking that back, and the link."""

from collections.abc import Sequence
from hmac import compare_digest
from typing import NamedTuple

from sqlalchemy import select

from pisti_contracts import invitees_pb2 as pb
from pisti_contracts.chat_pb2 import PlayerBlocked
from pisti_league.invitees import rules, store, telling
from pisti_league.invitees.rules import Door, Invitation, Status
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import doors, invitations
from pisti_league.tournaments import changes, dropouts, registration
from pisti_league.tournaments import store as tournament_store
from pisti_league.tournaments.changes import News, Part
from pisti_league.tournaments.rules.entrant import Status as EntryStatus
from pisti_league.tournaments.store import OVER, Stage, Tournament
from pisti_platform.ids import is_id
from pisti_platform.refusals import Conflict, Forbidden, NotFound
from pisti_platform.storage.database import Transaction


class Change(NamedTuple):
    invited: Sequence[Invitation] = ()
    remove_id: str = ""
    # None leaves the link as it is, and an empty one ends it.
    link_code: str | None = None


def run_by(transaction: Transaction, tournament_id: str, host_id: str) -> tuple[Tournament, Door]:
    """`host_id` is empty for staff."""
    tournament = store.seen_by(transaction, tournament_id, host_id)
    door = store.door_of(transaction, tournament_id)
    if host_id and (door is None or door.host_id != host_id):
        raise Forbidden("not_host", "Only the host can do that.")
    if door is None:
        raise Conflict("open_to_all", "This tournament needs no invitation.")
    return tournament, door


def listed(transaction: Transaction, tournament_id: str, host_id: str) -> pb.ListInviteesResponse:
    _, door = run_by(transaction, tournament_id, host_id)
    entrants = tournament_store.entrants_of(transaction, tournament_id, tournament_store.STANDS)
    entered = {
        one.account_id: "checked_in" if one.status == EntryStatus.CHECKED_IN else "entered"
        for one in entrants
    }
    found = pb.ListInviteesResponse(
        list=pb.TournamentInvitees(link_code=door.link_code, limit=door.limit)
    )
    for one in store.of(transaction, tournament_id, invitations.c.status != Status.REMOVED):
        is_account = is_id(one.account_id)
        found.account_ids.append(one.account_id if is_account else "")
        found.list.invitees.add(
            invitation_id=one.invitation_id,
            name=None if is_account else one.account_id,
            status=entered.get(one.account_id, one.status),
            by_link=one.by_link,
            at_ms=one.at_ms,
        )
    return found


def change(
    transaction: Transaction, moment: Moment, tournament_id: str, host_id: str, asked: Change
) -> pb.ListInviteesResponse:
    journal.lock_service(transaction)
    tournament, door = run_by(transaction, tournament_id, host_id)
    if asked.invited or asked.link_code:
        _require_not_over(tournament)
    if asked.remove_id:
        _remove(transaction, moment, tournament, asked.remove_id)
    if asked.link_code is not None:
        store.put_door(transaction, door._replace(link_code=asked.link_code or None))
    _invite(transaction, moment.now_ms, tournament, door, asked.invited, by=host_id)
    changes.show(transaction, tournament_id, Part.INVITEES)
    return listed(transaction, tournament_id, host_id)


def behind_link(
    transaction: Transaction, tournament_id: str, typed_code: str
) -> tuple[Tournament, Door]:
    """A wrong code must not tell whether there is such a tournament."""
    door = store.door_of(transaction, tournament_id) if is_id(tournament_id) else None
    code = rules.read_link_code(typed_code)
    if not (door and door.link_code and compare_digest(door.link_code.encode(), code.encode())):
        raise bad_link()
    return tournament_store.get(transaction, tournament_id), door


def is_admitted(transaction: Transaction, tournament_id: str, account_id: str) -> bool:
    try:
        store.seen_by(transaction, tournament_id, account_id)
    except NotFound:
        return False
    return True


def follow_link(transaction: Transaction, typed_code: str, fresh: Invitation) -> None:
    journal.lock_service(transaction)
    tournament, door = behind_link(transaction, fresh.tournament_id, typed_code)
    earlier = store.find(transaction, fresh.tournament_id, fresh.account_id)
    if fresh.hidden or (earlier and earlier.status == Status.REMOVED):
        raise bad_link()
    _require_not_over(tournament)
    store.put(transaction, [earlier._replace(hidden=False) if earlier else fresh])
    _require_room(transaction, door)
    telling.tell(transaction, fresh.at_ms, tournament, fresh.account_id)
    changes.show(transaction, door.tournament_id, Part.INVITEES)


def bad_link() -> NotFound:
    return NotFound("tournament_link_not_found", "That link does not work any more.")


def decline(transaction: Transaction, now_ms: int, tournament_id: str, account_id: str) -> None:
    journal.lock_service(transaction)
    tournament = store.seen_by(transaction, tournament_id, account_id)
    invitation = store.find(transaction, tournament_id, account_id)
    if invitation is None:
        raise _no_invitation()
    if tournament_store.entrant(transaction, tournament_id, account_id):
        _require_not_drawn(tournament)
        registration.withdraw(transaction, now_ms, tournament_id, account_id)
    if invitation.status != Status.DECLINED:
        store.put(transaction, [invitation._replace(status=Status.DECLINED)])
        telling.tell(transaction, now_ms, tournament, account_id, invitation_ended=True)


def blocked(transaction: Transaction, now_ms: int, event: PlayerBlocked) -> None:
    """It ends the invitations between the two, and throws out nobody who has entered."""
    journal.lock_service(transaction)
    pair = event.account_id, event.blocked_account_id
    for host_id, account_id in (pair, pair[::-1]):
        hosted = select(doors.c.tournament_id).where(doors.c.host_id == host_id)
        is_theirs = invitations.c.account_id == account_id, invitations.c.tournament_id.in_(hosted)
        for one in store.where(transaction, *is_theirs):
            entrant = tournament_store.entrant(transaction, one.tournament_id, account_id)
            if one.admits and not entrant:
                store.put(transaction, [one._replace(hidden=True)])
                tournament = tournament_store.get(transaction, one.tournament_id)
                telling.tell(transaction, now_ms, tournament, account_id, invitation_ended=True)
                changes.show(transaction, one.tournament_id, Part.INVITEES)


def forget(transaction: Transaction, account_id: str) -> None:
    is_theirs = invitations.c.account_id == account_id
    for one in store.where(transaction, is_theirs):
        changes.show(transaction, one.tournament_id, Part.INVITEES)
    transaction.execute(invitations.delete().where(is_theirs))


def _invite(
    transaction: Transaction,
    now_ms: int,
    tournament: Tournament,
    door: Door,
    invited: Sequence[Invitation],
    by: str,
) -> None:
    gone = projections.deleted_among(transaction, [one.account_id for one in invited])
    for fresh in invited:
        if fresh.account_id in gone or fresh.account_id == door.host_id:
            continue
        earlier = store.find(transaction, door.tournament_id, fresh.account_id)
        invitation, is_told = rules.invited(earlier, fresh)
        store.put(transaction, [invitation])
        if invitation != earlier and invitation.admits:
            news = News.INVITED if is_told else None
            telling.tell(
                transaction, now_ms, tournament, fresh.account_id, news, host_id=by or None
            )
    _require_room(transaction, door)


def _remove(
    transaction: Transaction, moment: Moment, tournament: Tournament, invitation_id: str
) -> None:
    tournament_id, is_it = tournament.tournament_id, invitations.c.invitation_id == invitation_id
    found = store.of(transaction, tournament_id, is_it) if is_id(invitation_id) else []
    if not found:
        raise _no_invitation()
    [invitation] = found
    if entrant := tournament_store.entrant(transaction, tournament_id, invitation.account_id):
        _require_not_drawn(tournament)
        dropouts.withdraw(transaction, moment, entrant, News.UNINVITED)
    store.put(transaction, [invitation._replace(status=Status.REMOVED)])
    if invitation.admits:
        telling.tell(
            transaction, moment.now_ms, tournament, invitation.account_id, invitation_ended=True
        )


def _require_room(transaction: Transaction, door: Door) -> None:
    """It is checked after the writes, which a refusal rolls back."""
    every = store.of(transaction, door.tournament_id)
    rules.require_room(door, sum(one.status != Status.REMOVED for one in every), len(every))


def _require_not_over(tournament: Tournament) -> None:
    if tournament.stage in OVER:
        raise Conflict("tournament_over", "The tournament is over.")


def _require_not_drawn(tournament: Tournament) -> None:
    _require_not_over(tournament)
    if tournament.stage != Stage.OPEN:
        raise Conflict("tournament_started", "The tournament has started.")


def _no_invitation() -> NotFound:
    return NotFound("invitation_not_found", "There is no such invitation.")
