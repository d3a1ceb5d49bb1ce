"""An account holds at most one claim: a ticket, a place in a room, or a seat."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Text, bindparam, select

from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING, Pool
from pisti_matchmaking.schema import acceptances, claims, notices
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction

_ACCOUNT: Final = bindparam("account_id", type_=Text)
_OF_ACCOUNT: Final = select(claims).where(claims.c.account_id == _ACCOUNT)
_ADD: Final = claims.insert()
_FORGET: Final = [
    one.delete().where(one.c.account_id == _ACCOUNT) for one in (acceptances, notices)
]


class Kind(StrEnum):
    TICKET = "ticket"
    # Paired, while the wallet holds the stakes. To the player it is still a ticket.
    STAKING = "staking"
    ROOM = "room"
    SEAT = "seat"


class Claim(NamedTuple):
    account_id: str
    kind: str
    place: str
    seat: int | None
    pool: str | None
    people_only: bool
    since_ms: int
    seen_ms: int
    rating: float
    setbacks: int = 0
    resting_until_ms: int | None = None
    session_id: str | None = None

    @property
    def wish(self) -> Wish:
        return Wish(self.session_id, self.since_ms)

    @property
    def lounge(self) -> str | None:
        """That of its ticket."""
        return (Pool.from_key(self.pool).lounge or None) if self.pool else None


def lock_service(transaction: Transaction) -> None:
    """Every change starts with this, so that replicas make theirs one after another."""
    transaction.lock("matchmaking")


def at(kind: Kind, place: str) -> ColumnElement[bool]:
    return (claims.c.kind == kind) & (claims.c.place == place)


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Claim]:
    rows = transaction.execute(
        select(claims).where(*conditions).order_by(claims.c.since_ms, claims.c.account_id)
    )
    return [Claim(*row) for row in rows]


def of(transaction: Transaction, account_id: str) -> Claim | None:
    row = transaction.execute(_OF_ACCOUNT, account_id=account_id).first()
    return Claim(*row) if row else None


def seated_among(transaction: Transaction, account_ids: Sequence[str]) -> list[str]:
    held = where(transaction, claims.c.account_id.in_(account_ids))
    return [claim.account_id for claim in held if claim.kind == Kind.SEAT]


def require_free(transaction: Transaction, account_id: str) -> None:
    require_none(of(transaction, account_id))


def require_none(claim: Claim | None) -> None:
    match claim:
        case Claim(kind=Kind.TICKET | Kind.STAKING):
            raise Conflict("already_queued", "You are already in a queue.")
        case Claim(kind=Kind.ROOM, place=code):
            raise Conflict("already_in_room", "You are already in a room.", room_code=code)
        case Claim(kind=Kind.SEAT, place=table_id):
            raise Conflict("already_seated", "You are already at a table.", table_id=table_id)


def add(
    transaction: Transaction,
    account_id: str,
    kind: Kind,
    place: str,
    wish: Wish,
    *,
    seat: int | None = None,
    people_only: bool = False,
    rating: float = FIRST_RATING,
) -> None:
    require_free(transaction, account_id)
    pool = place if kind is Kind.TICKET else None
    claim = Claim(
        account_id,
        kind,
        place,
        seat,
        pool,
        people_only,
        wish.at_ms,
        wish.at_ms,
        rating,
        session_id=wish.session_id,
    )
    transaction.execute(_ADD, **claim._asdict())
    forget_last_table(transaction, account_id)


def forget_last_table(transaction: Transaction, account_id: str) -> None:
    """Whoever moves on is not seated later by an old acceptance, nor shown an old notice."""
    for forget in _FORGET:
        transaction.execute(forget, account_id=account_id)


def change(transaction: Transaction, /, account_id: str, **values: object) -> None:
    transaction.execute(claims.update().where(claims.c.account_id == account_id).values(values))


def seat_all(transaction: Transaction, table_id: str) -> None:
    transaction.execute(claims.update().where(at(Kind.STAKING, table_id)).values(kind=Kind.SEAT))


def drop(transaction: Transaction, account_id: str, *conditions: ColumnElement[bool]) -> bool:
    dropped = claims.delete().where(claims.c.account_id == account_id, *conditions)
    return transaction.execute(dropped).rowcount > 0


def follow_clock_step(transaction: Transaction, step_ms: int, now_ms: int) -> None:
    """Keeps how long each has waited. A time that another replica has moved already is left."""
    lock_service(transaction)
    midway_ms = now_ms - step_ms // 2
    for column in (claims.c.since_ms, claims.c.seen_ms, claims.c.resting_until_ms):
        is_unmoved = column > midway_ms if step_ms < 0 else column < midway_ms
        transaction.execute(claims.update().where(is_unmoved).values({column: column + step_ms}))
