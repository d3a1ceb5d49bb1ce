"""An invitation to a private room. It stands while its sender is there and a seat is free."""

from sqlalchemy import or_, select

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking import schema
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.rooms import rules, store
from pisti_matchmaking.rooms.rules import read_code
from pisti_matchmaking.schema import invitations
from pisti_platform.storage.database import Transaction


def send(transaction: Transaction, now_ms: int, sender_id: str, code: str, account_id: str) -> None:
    room = store.load_to_change(transaction, code)
    rules.require_may_invite(room, sender_id, account_id)
    if account_id in room.account_ids:
        return
    transaction.execute(invitations.delete().filter_by(account_id=account_id, sender_id=sender_id))
    transaction.insert_rows(invitations, [(account_id, sender_id, room.code, now_ms)])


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
        room = store.show(transaction, row.code, account_id)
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


def forget(transaction: Transaction, account_id: str) -> None:
    is_theirs = or_(invitations.c.account_id == account_id, invitations.c.sender_id == account_id)
    transaction.execute(invitations.delete().where(is_theirs))
