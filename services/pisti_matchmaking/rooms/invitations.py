"""An invitation to a private room. It stands while its sender is there and a seat is free."""

from sqlalchemy import or_, select

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking import schema
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import separations
from pisti_matchmaking.rooms import rules, store
from pisti_matchmaking.rooms.rules import read_code
from pisti_matchmaking.schema import invitations
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction


def send(
    transaction: Transaction,
    moment: Moment,
    sender_id: str,
    code: str,
    account_id: str,
    *,
    may_play: bool,
) -> None:
    """The sender learns nothing of a ban or a block: the invitation just does not arrive."""
    room = store.load_to_change(transaction, code, sender_id)
    rules.require_may_invite(room, sender_id, account_id)
    is_blocked = separations.among(transaction, moment, [sender_id, account_id], in_lounge=False)
    if is_blocked or not may_play or account_id in room.account_ids:
        return
    transaction.execute(invitations.delete().filter_by(account_id=account_id, sender_id=sender_id))
    transaction.insert_rows(invitations, [(account_id, sender_id, room.code, moment.now_ms)])


def received(transaction: Transaction, account_id: str) -> list[pb.Invitation]:
    """The newest for each room, newest first."""
    held = schema.claims.c
    rows = transaction.execute(
        select(invitations)
        .join(schema.claims, held.account_id == invitations.c.sender_id)
        .where(invitations.c.account_id == account_id)
        .where(held.kind == Kind.ROOM, held.place == invitations.c.code)
        .order_by(invitations.c.at_ms.desc())
    )
    by_code: dict[str, pb.Invitation] = {}
    for row in rows.all():
        try:
            room = store.show(transaction, row.code, account_id)
        except NotFound:  # Somebody who has blocked them sits there.
            continue
        if row.code not in by_code and not all(room.account_ids):
            by_code[row.code] = pb.Invitation(sender_id=row.sender_id, room=room, at_ms=row.at_ms)
    return list(by_code.values())


def dismiss(transaction: Transaction, account_id: str, code: str) -> None:
    transaction.execute(invitations.delete().filter_by(account_id=account_id, code=read_code(code)))


def take_up(transaction: Transaction, moment: Moment, request: pb.JoinRoomRequest) -> pb.Room:
    """Joining a room uses up any invitation to it."""
    room = store.join(transaction, moment, request)
    dismiss(transaction, request.account_id, room.code)
    return room


def end_between(transaction: Transaction, one: str, other: str) -> None:
    both = (one, other)
    transaction.execute(
        invitations.delete().where(
            invitations.c.account_id.in_(both), invitations.c.sender_id.in_(both)
        )
    )


def end_sent(transaction: Transaction, sender_id: str) -> None:
    transaction.execute(invitations.delete().filter_by(sender_id=sender_id))


def forget(transaction: Transaction, account_id: str, *, until_ms: int | None = None) -> None:
    """Those that the account has sent and received."""
    is_theirs = or_(invitations.c.account_id == account_id, invitations.c.sender_id == account_id)
    theirs = invitations.delete().where(is_theirs)
    transaction.execute(theirs.where(invitations.c.at_ms <= until_ms) if until_ms else theirs)
