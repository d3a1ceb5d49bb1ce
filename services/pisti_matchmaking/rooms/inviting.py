"""Inviting a friend to a room. It stands while its sender is there and a seat is free."""

from typing import Final

from sqlalchemy import bindparam, select

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking import locks, schema
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import separations
from pisti_matchmaking.rooms import invitations, rules, store, turned_away
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction

_HELD, _INVITED = schema.claims.c, schema.invitations.c
_RECEIVED: Final = (
    select(schema.invitations)
    .join(schema.claims, _HELD.account_id == _INVITED.sender_id)
    .where(_INVITED.account_id == bindparam("account_id"))
    .where(_HELD.kind == Kind.ROOM, _HELD.place == _INVITED.code)
    .order_by(_INVITED.at_ms.desc())
)


def send(
    transaction: Transaction,
    moment: Moment,
    request: pb.InviteFriendRequest,
    account_id: str,
    *,
    may_play: bool,
) -> None:
    """The sender learns nothing of a ban or a block: the invitation just does not arrive."""
    sender_id = request.account_id
    room = store.load_to_change(transaction, request.code, sender_id, account_id)
    rules.require_may_invite(room, sender_id, account_id)
    maintenance.require_off(transaction, moment)
    if account_id in room.account_ids:
        return
    if not invitations.note_sent(
        transaction, moment, room.code, sender_id, account_id, request.friend_id
    ):
        return
    is_blocked = separations.among(
        transaction, moment, [sender_id, account_id], in_lounge=False
    ) or separations.is_blocked(transaction, account_id, room.account_ids)
    if sender_id == room.host_id:
        turned_away.forget(transaction, code=room.code, account_id=account_id)
    if may_play and not (is_blocked or turned_away.includes(transaction, room.code, account_id)):
        invitations.deliver(transaction, moment, room.code, sender_id, account_id)


def listed(transaction: Transaction, account_id: str) -> pb.ListInvitationsResponse:
    return pb.ListInvitationsResponse(
        invitations=_received(transaction, account_id),
        sent=invitations.sent_by(transaction, account_id),
    )


def dismiss(transaction: Transaction, moment: Moment, account_id: str, typed_code: str) -> None:
    locks.people(transaction, [account_id])
    invitations.dismiss(transaction, moment, rules.read_code(typed_code) or "", account_id)


def _received(transaction: Transaction, account_id: str) -> list[pb.Invitation]:
    """The newest for each room, newest first."""
    rows = transaction.execute(_RECEIVED, account_id=account_id)
    by_code: dict[str, pb.Invitation] = {}
    for row in rows.all():
        try:
            room = store.show(transaction, row.code, account_id)
        except NotFound:  # Somebody who has blocked them sits there.
            continue
        if row.code not in by_code and not all(room.account_ids):
            by_code[row.code] = pb.Invitation(sender_id=row.sender_id, room=room, at_ms=row.at_ms)
    return list(by_code.values())
