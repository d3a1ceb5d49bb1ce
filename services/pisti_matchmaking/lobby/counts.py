"""Counts the people who are online, and those among them who play or wait."""

from typing import Final

from sqlalchemy import Integer, Subquery, case, func, select

from pisti_contracts.lobby_pb2 import Lobby
from pisti_contracts.table_pb2 import MODE_PRACTICE, TableSpec
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.lobby import open_rooms, rules
from pisti_matchmaking.lobby.attendance import is_current
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.schema import accounts, attendance, claims, formations
from pisti_platform.storage.database import Transaction

# For so long after sitting down, a player need not have opened the table.
_COMING_MS: Final = 60_000


def count(transaction: Transaction, moment: Moment) -> Lobby:
    """People are read in one statement, so that nobody counts both as waiting and playing."""
    here = _people_here(moment)
    alike = (here.c.kind, here.c.pool, here.c.people_only, here.c.unattended)
    groups = select(*alike, func.count().label("number")).group_by(*alike).subquery()
    with_specs = select(groups, formations.c.spec).outerjoin(
        formations, formations.c.table_id == groups.c.unattended
    )
    lobby, tickets = Lobby(open_rooms=open_rooms.count(transaction)), []
    for group in transaction.execute(with_specs):
        lobby.online += group.number
        if group.kind == Kind.SEAT and not _is_practice(group.spec):
            lobby.playing += group.number
        elif group.kind in (Kind.TICKET, Kind.STAKING):
            lobby.waiting += group.number
        if group.kind == Kind.TICKET:
            pool = Pool.from_key(group.pool)
            tickets.append(rules.Tickets(pool, group.people_only, group.number))
    lobby.queues.extend(rules.shown_queues(tickets))
    return lobby


def _people_here(moment: Moment) -> Subquery:
    """A row for each person. `unattended` is the table at which they have a seat but are not."""
    held = claims.c
    is_there = (attendance.c.table_id == held.place) | (held.since_ms > moment.now_ms - _COMING_MS)
    is_elsewhere = (held.kind == Kind.SEAT) & (func.max(is_there.cast(Integer)) == 0)
    return (
        select(
            held.kind,
            held.pool,
            held.people_only,
            case((is_elsewhere, held.place)).label("unattended"),
        )
        .select_from(attendance)
        .outerjoin(claims, held.account_id == attendance.c.account_id)
        .outerjoin(accounts, accounts.c.account_id == attendance.c.account_id)
        .where(is_current(moment))
        .where(accounts.c.is_banned.is_not(True), accounts.c.is_deleted.is_not(True))
        .group_by(attendance.c.account_id, held.account_id)
        .subquery()
    )


def _is_practice(unattended_spec: bytes | None) -> bool:
    """A practice waits for days without its player. Any other match goes on."""
    return bool(unattended_spec and TableSpec.FromString(unattended_spec).mode == MODE_PRACTICE)
