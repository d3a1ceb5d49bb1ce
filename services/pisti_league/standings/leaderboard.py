"""The all-time board. Neither a page nor a rank counts through the players above it.

A page starts from a place in an index. A rank adds up how many players each band of SP holds,
and takes off the banned, who have an index of their own.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final, NamedTuple

from sqlalchemy import BigInteger, Executable, bindparam, func, select, tuple_

from pisti_contracts import league_pb2 as pb
from pisti_league.schema import IS_BANNED, players, sp_counts
from pisti_league.settings import PAGING
from pisti_league.weekly.rules import TIERS
from pisti_platform.paging import write_cursor
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_WIDE: Final = 128
_UPWARD: Final = 1
_DOWNWARD: Final = 0
_FIND: Final = select(players).where(is_among(players.c.account_id, "ids"))
_BAND: Final = sp_counts.c.band
_IN_BANDS: Final = select(func.sum(sp_counts.c.players))
_IN_WIDE_BANDS: Final = _IN_BANDS.where(sp_counts.c.width == _WIDE)
_WIDE_ABOVE: Final = _IN_WIDE_BANDS.where(bindparam("band") < _BAND)
_IS_NEARBY: Final = (sp_counts.c.width == 1) & _BAND.between(
    bindparam("lowest"), bindparam("highest")
)
_NEARBY: Final = _IN_BANDS.where(_IS_NEARBY)
_LEVELS: Final = select(_BAND, sp_counts.c.players).where(_IS_NEARBY).order_by(_BAND.desc())
_BANNED: Final = select(func.count()).select_from(players).where(IS_BANNED)
_BANNED_ABOVE: Final = _BANNED.where(players.c.sp > bindparam("sp"))
_BANNED_LEVELS: Final = (
    select(players.c.sp, func.count())
    .where(IS_BANNED, players.c.sp.between(bindparam("lowest"), bindparam("highest")))
    .group_by(players.c.sp)
)


class Player(NamedTuple):
    account_id: str
    sp: int
    seniority: int
    tier: int
    banned: bool = False


def find(transaction: Transaction, *account_ids: str) -> dict[str, Player]:
    return {row[0]: Player(*row) for row in transaction.execute(_FIND, ids=list(account_ids))}


def replace(
    transaction: Transaction,
    old: Iterable[Player],
    new: Sequence[Player],
    sp_on_the_way: Iterable[int] = (),
) -> None:
    """A band that was only passed through gets its row too, so that batching leaves no trace."""
    transaction.insert_rows(players, new, replacing=True)
    _recount(transaction, old, new, sp_on_the_way)


def remove(transaction: Transaction, account_id: str) -> None:
    _recount(transaction, find(transaction, account_id).values(), [])
    transaction.execute(players.delete().where(players.c.account_id == account_id))


def set_banned(transaction: Transaction, account_id: str, *, banned: bool) -> None:
    is_it = players.c.account_id == account_id
    transaction.execute(players.update().where(is_it).values(banned=banned))


def rank_of(transaction: Transaction, sp: int) -> int:
    """Players who are level share a rank."""
    band = sp // _WIDE
    nearby = _count(transaction, _NEARBY, lowest=sp + 1, highest=(band + 1) * _WIDE - 1)
    above = nearby + _count(transaction, _WIDE_ABOVE, band=band)
    return 1 + above - _count(transaction, _BANNED_ABOVE, sp=sp)


def page(transaction: Transaction, account_id: str, wanted: pb.Paging) -> pb.GetBoardResponse:
    me = find(transaction, account_id).get(account_id)
    if me and me.banned:
        me = None
    listed = _listed(transaction, wanted, me)
    board = pb.Board(
        total=_count(transaction, _IN_WIDE_BANDS) - _count(transaction, _BANNED),
        my_rank=rank_of(transaction, me.sp) if me else None,
    )
    if listed:
        ranks = _ranks(transaction, listed[0].sp, listed[-1].sp)
        for one in listed:
            board.rows.add(rank=ranks[one.sp], me=one == me, points=one.sp, tier=TIERS[one.tier])
        if _beyond(transaction, listed[0], _UPWARD, 1):
            board.previous = write_cursor(_UPWARD, listed[0].sp, -listed[0].seniority)
        if _beyond(transaction, listed[-1], _DOWNWARD, 1):
            board.next = write_cursor(_DOWNWARD, listed[-1].sp, -listed[-1].seniority)
    return pb.GetBoardResponse(board=board, account_ids=[one.account_id for one in listed])


def _listed(transaction: Transaction, wanted: pb.Paging, me: Player | None) -> list[Player]:
    limit = PAGING.limit(wanted.limit)
    if cursor := PAGING.read_cursor(wanted.cursor, 3):
        direction, sp, juniority = cursor
        return _beyond(transaction, Player("", sp, -juniority, 0), direction, limit)
    if not (wanted.around_me and me):
        return _beyond(transaction, None, _DOWNWARD, limit)
    above = _beyond(transaction, me, _UPWARD, limit - 1)
    around = [*above, me, *_beyond(transaction, me, _DOWNWARD, limit - 1)]
    start = max(0, min(len(above) - limit // 2, len(around) - limit))
    return around[start : start + limit]


def _beyond(
    transaction: Transaction, edge: Player | None, direction: int, limit: int
) -> list[Player]:
    """The players next above or below the edge, best first."""
    upward = direction == _UPWARD
    place = {"sp": edge.sp, "seniority": edge.seniority} if edge else {}
    rows = transaction.execute(_next_players(upward, bool(edge)), limit=limit, **place)
    found = [Player(*row) for row in rows]
    return found[::-1] if upward else found


@cache
def _next_players(upward: bool, has_edge: bool) -> Executable:
    order = (players.c.sp, players.c.seniority)
    query = select(players).order_by(*(c if upward else c.desc() for c in order))
    query = query.where(~players.c.banned).limit(bindparam("limit"))
    if not has_edge:
        return query
    place = tuple_(*(bindparam(c.name, type_=BigInteger) for c in order))
    return query.where(tuple_(*order) > place if upward else tuple_(*order) < place)


def _ranks(transaction: Transaction, highest: int, lowest: int) -> dict[int, int]:
    banned = dict(transaction.execute(_BANNED_LEVELS, lowest=lowest, highest=highest).all())
    ranks, rank = {}, rank_of(transaction, highest)
    for sp, level in transaction.execute(_LEVELS, lowest=lowest, highest=highest):
        ranks[sp] = rank
        rank += level - banned.get(sp, 0)
    return ranks


def _count(transaction: Transaction, counting: Executable, **values: int) -> int:
    return int(transaction.execute(counting, **values).scalar() or 0)


def _recount(
    transaction: Transaction,
    gone: Iterable[Player],
    come: Iterable[Player],
    passed: Iterable[int] = (),
) -> None:
    changes = Counter({(width, sp // width): 0 for sp in passed for width in (1, _WIDE)})
    for step, group in ((-1, gone), (1, come)):
        for player in group:
            for width in (1, _WIDE):
                changes[width, player.sp // width] += step
    counts = [(width, band, change) for (width, band), change in changes.items()]
    transaction.insert_rows(sp_counts, counts, adding=True)
