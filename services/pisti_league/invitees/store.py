"""Reading and writing invitations, and who may see a tournament."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, false, select, true

from pisti_contracts.tournaments_pb2 import Viewers
from pisti_league import rows
from pisti_league.invitees.rules import Door, Invitation, Status
from pisti_league.schema import doors, invitations, tournaments
from pisti_league.tournaments import store as tournament_store
from pisti_league.tournaments.store import Tournament
from pisti_platform.storage.database import Transaction


def door_of(transaction: Transaction, tournament_id: str) -> Door | None:
    found = transaction.execute(select(doors).filter_by(tournament_id=tournament_id)).first()
    return Door(*found) if found else None


def put_door(transaction: Transaction, door: Door) -> None:
    rows.put(transaction, doors, [door._asdict()])


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Invitation]:
    query = select(invitations).where(*conditions)
    ordered = query.order_by(invitations.c.at_ms, invitations.c.invitation_id)
    return [Invitation(*row) for row in transaction.execute(ordered)]


def of(
    transaction: Transaction, tournament_id: str, *conditions: ColumnElement[bool]
) -> list[Invitation]:
    return where(transaction, invitations.c.tournament_id == tournament_id, *conditions)


def find(transaction: Transaction, tournament_id: str, account_id: str) -> Invitation | None:
    return next(iter(of(transaction, tournament_id, invitations.c.account_id == account_id)), None)


def put(transaction: Transaction, changed: Iterable[Invitation]) -> None:
    rows.put(transaction, invitations, [one._asdict() for one in changed])


def hosted_by(account_id: str) -> ColumnElement[bool]:
    hosted = select(doors.c.tournament_id).where(doors.c.host_id == account_id)
    return tournaments.c.tournament_id.in_(hosted)


def has_invited(account_id: str, *statuses: Status) -> ColumnElement[bool]:
    """The tournaments that the player holds, or has such an invitation to."""
    invited = select(invitations.c.tournament_id).where(
        invitations.c.account_id == account_id,
        invitations.c.status.in_(statuses),
        invitations.c.hidden == false(),
    )
    return tournaments.c.tournament_id.in_(invited) | hosted_by(account_id)


def is_listed_for(account_id: str) -> ColumnElement[bool]:
    """Staff have no account, and are shown every tournament."""
    if not account_id:
        return true()
    has_door = select(doors).where(doors.c.tournament_id == tournaments.c.tournament_id).exists()
    return ~has_door | has_invited(account_id, Status.INVITED)


def viewers(transaction: Transaction, tournament: Tournament) -> Viewers | None:
    """Who may see it, or None if everybody may."""
    door = door_of(transaction, tournament.tournament_id)
    if door is None:
        return None
    admitted = [one.account_id for one in of(transaction, door.tournament_id) if one.admits]
    return Viewers(account_ids=[door.host_id, *admitted] if door.host_id else admitted)


def seen_by(transaction: Transaction, tournament_id: str, account_id: str) -> Tournament:
    """To a player who is not invited it is an unknown one. Staff have no account, and see all."""
    tournament = tournament_store.get(transaction, tournament_id)
    is_closed = account_id and tournament.terms.invited_only
    if is_closed and not admits(transaction, tournament_id, account_id):
        raise tournament_store.not_found()
    return tournament


def admits(transaction: Transaction, tournament_id: str, account_id: str) -> bool:
    """Whether the player holds it, or has an invitation."""
    door = door_of(transaction, tournament_id)
    invitation = find(transaction, tournament_id, account_id)
    return bool((door and door.host_id == account_id) or (invitation and invitation.admits))
