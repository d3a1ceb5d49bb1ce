"""Lists the rooms that their hosts have opened to all."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from sqlalchemy import exists, func, select

from pisti_contracts import lobby_pb2 as pb
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.queue.rules.separations import Cause
from pisti_matchmaking.schema import claims, rooms, separations, turned_away
from pisti_platform.paging import Paging
from pisti_platform.storage.database import Transaction

_PAGING: Final = Paging(default_limit=20, max_limit=100)

_IS_MEMBER: Final = (claims.c.kind == Kind.ROOM) & (claims.c.place == rooms.c.code)
_SEATS_TAKEN: Final = select(func.count()).where(_IS_MEMBER).correlate(rooms).scalar_subquery()
_HOST_IS_THERE: Final = exists().where(
    claims.c.account_id == rooms.c.host_id, _IS_MEMBER, claims.c.is_away.is_not(True)
)
_JOINABLE: Final = select(rooms, _SEATS_TAKEN.label("seats_taken")).where(
    rooms.c.listing_id.is_not(None), _HOST_IS_THERE, rooms.c.players > _SEATS_TAKEN
)


def count(transaction: Transaction) -> int:
    if maintenance.current(transaction):
        return 0
    counted = select(func.count()).select_from(_JOINABLE.subquery())
    return int(transaction.execute(counted).scalar_one())


def listed(transaction: Transaction, request: pb.ListOpenRoomsRequest) -> pb.ListOpenRoomsResponse:
    rows, next_cursor = _PAGING.read_page(transaction, _JOINABLE, rooms.c.listing_id, request)
    if not rows or maintenance.current(transaction):
        return pb.ListOpenRoomsResponse()
    hidden_from = _hidden_from(transaction, [row.code for row in rows])
    page = pb.ListOpenRoomsResponse(next=next_cursor)
    for row in rows:
        room = pb.OpenRoom(
            code=row.code,
            players=row.players,
            rules=row.rules,
            target=row.target,
            seats_taken=row.seats_taken,
        )
        page.listings.add(
            room=room, host_id=row.host_id, hidden_from_account_ids=sorted(hidden_from[row.code])
        )
    return page


def _hidden_from(transaction: Transaction, codes: Sequence[str]) -> defaultdict[str, set[str]]:
    """By room. A block counts both ways, since a tap must not seat anybody with the other."""
    apart, held = separations.c, claims.c
    blocks = [
        select(held.place, outsider)
        .select_from(claims.join(separations, member == held.account_id))
        .where(held.kind == Kind.ROOM, held.place.in_(codes), apart.cause == Cause.BLOCK)
        for member, outsider in (
            (apart.account_id, apart.other_id),
            (apart.other_id, apart.account_id),
        )
    ]
    unwelcome = select(turned_away).where(turned_away.c.code.in_(codes)).union_all(*blocks)
    hidden_from: defaultdict[str, set[str]] = defaultdict(set)
    for code, account_id in transaction.execute(unwelcome):
        hidden_from[code].add(account_id)
    # A member who lost sight of their own room would learn of the block.
    members = select(held.place, held.account_id).where(held.kind == Kind.ROOM)
    for code, account_id in transaction.execute(members.where(held.place.in_(codes))):
        hidden_from[code].discard(account_id)
    return hidden_from
