"""An account holds at most one claim: a ticket, a place in a room, or a seat.

Each function here that changes what a player is shown also announces it.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Text, bindparam, select

from pisti_contracts.matchmaking_pb2 import TicketChanged, WhereaboutsChanged
from pisti_contracts.table_pb2 import TableSpec
from pisti_matchmaking import announcements
from pisti_matchmaking.challenges import store as challenges
from pisti_matchmaking.formation.rules import mode_of
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING, Pool
from pisti_matchmaking.schema import acceptances, claims, notices
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction

_ACCOUNT: Final = bindparam("account_id", type_=Text)
_OF_ACCOUNT: Final = select(claims).where(claims.c.account_id == _ACCOUNT)
_ADD: Final = claims.insert()
_FORGET_ACCEPTANCE: Final = acceptances.delete().where(acceptances.c.account_id == _ACCOUNT)
_FORGET_NOTICE: Final = notices.delete().where(notices.c.account_id == _ACCOUNT)


class Kind(StrEnum):
    TICKET = "ticket"
    # Paired, while the wallet holds the stakes. To the player it is still a ticket.
    STAKING = "staking"
    ROOM = "room"
    SEAT = "seat"


_PLACES: Final[dict[str, str]] = {
    Kind.TICKET: "queue",
    Kind.STAKING: "queue",
    Kind.ROOM: "room",
    Kind.SEAT: "table",
}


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
    is_away: bool | None = None
    any_rules: bool | None = None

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


def among(transaction: Transaction, account_ids: Sequence[str]) -> list[Claim]:
    return where(transaction, claims.c.account_id.in_(account_ids))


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
    moment: Moment,
    account_id: str,
    kind: Kind,
    place: str | TableSpec,
    wish: Wish,
    *,
    seat: int | None = None,
    people_only: bool = False,
    any_rules: bool = False,
    rating: float = FIRST_RATING,
) -> None:
    require_free(transaction, account_id)
    name = _name_of(place)
    pool = name if kind is Kind.TICKET else None
    claim = Claim(
        account_id,
        kind,
        name,
        seat,
        pool,
        people_only,
        wish.at_ms,
        wish.at_ms,
        rating,
        session_id=wish.session_id,
        any_rules=any_rules,
    )
    transaction.execute(_ADD, **claim._asdict())
    forget_last_table(transaction, account_id)
    # Only a rematch comes to its stakes without having been a ticket.
    _announce(transaction, moment, account_id, kind, place, for_rematch=kind is Kind.STAKING)
    announcements.rematches_of(transaction, account_id)
    if kind is Kind.ROOM:
        announcements.room(transaction, name)
    if kind is not Kind.TICKET:
        challenges.withdraw_sent(transaction, moment, account_id)


def forget_last_table(transaction: Transaction, account_id: str) -> bool:
    """Whoever moves on is not seated later by an old acceptance, nor shown an old notice.

    Says whether there was a notice.
    """
    transaction.execute(_FORGET_ACCEPTANCE, account_id=account_id)
    return transaction.execute(_FORGET_NOTICE, account_id=account_id).rowcount > 0


def note(transaction: Transaction, /, account_id: str, **values: object) -> None:
    """Changes what no player is shown."""
    assert values.keys() <= {"seen_ms", "resting_until_ms", "session_id", "rating"}
    _change(transaction, account_id, **values)


def note_seen(transaction: Transaction, account_ids: Sequence[str], now_ms: int) -> None:
    seen = claims.update().where(claims.c.account_id.in_(account_ids))
    transaction.execute(seen.values(seen_ms=now_ms))


def move(
    transaction: Transaction,
    moment: Moment,
    claim: Claim,
    kind: Kind,
    place: str | TableSpec,
    **values: object,
) -> None:
    _change(transaction, claim.account_id, kind=kind, place=_name_of(place), **values)
    if _PLACES[kind] != _PLACES[claim.kind]:
        _announce(transaction, moment, claim.account_id, kind, place)
    if claim.kind == Kind.TICKET and kind is not Kind.TICKET:
        challenges.withdraw_sent(transaction, moment, claim.account_id)


def change_ticket(transaction: Transaction, moment: Moment, claim: Claim, **values: object) -> None:
    _change(transaction, claim.account_id, **values)
    changed = TicketChanged(account_id=claim.account_id, at_ms=moment.now_ms)
    transaction.emit(claim.account_id, changed)


def change_member(transaction: Transaction, code: str, account_id: str, **values: object) -> None:
    _change(transaction, account_id, **values)
    announcements.room(transaction, code)


def drop(
    transaction: Transaction,
    moment: Moment,
    account_id: str,
    *conditions: ColumnElement[bool],
    reason: str | None = None,
) -> bool:
    """`reason` is a code for why, if the player did not choose to lose the ticket or the place."""
    dropped = claims.delete().where(claims.c.account_id == account_id, *conditions)
    was = transaction.execute(dropped.returning(claims.c.kind, claims.c.place)).first()
    if was is None:
        return False
    event = WhereaboutsChanged(account_id=account_id, at_ms=moment.now_ms, place="nowhere")
    if reason and was.kind != Kind.SEAT:  # The table tells of a seat.
        event.lost, event.reason = _PLACES[was.kind], reason
    announcements.whereabouts(transaction, event)
    announcements.rematches_of(transaction, account_id)
    if was.kind == Kind.ROOM:
        announcements.room(transaction, was.place, account_id)
    return True


def follow_clock_step(transaction: Transaction, step_ms: int, now_ms: int) -> None:
    """Keeps how long each has waited. A time that another replica has moved already is left."""
    lock_service(transaction)
    midway_ms = now_ms - step_ms // 2
    for column in (claims.c.since_ms, claims.c.seen_ms, claims.c.resting_until_ms):
        is_unmoved = column > midway_ms if step_ms < 0 else column < midway_ms
        transaction.execute(claims.update().where(is_unmoved).values({column: column + step_ms}))


def _change(transaction: Transaction, /, account_id: str, **values: object) -> None:
    transaction.execute(claims.update().where(claims.c.account_id == account_id).values(values))


def _name_of(place: str | TableSpec) -> str:
    return place if isinstance(place, str) else place.table_id


def _announce(
    transaction: Transaction,
    moment: Moment,
    account_id: str,
    kind: Kind,
    place: str | TableSpec,
    *,
    for_rematch: bool = False,
) -> None:
    event = WhereaboutsChanged(
        account_id=account_id, at_ms=moment.now_ms, place=_PLACES[kind], for_rematch=for_rematch
    )
    if kind is Kind.SEAT and isinstance(place, TableSpec):
        event.table_id = place.table_id
        event.mode = mode_of(place)
    announcements.whereabouts(transaction, event)
