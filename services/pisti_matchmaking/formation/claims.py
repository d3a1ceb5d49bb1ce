"""An account holds at most one claim: a ticket, a place in a room, or a seat.

Each function here that changes what a player is shown also announces it. A claim is changed
only under the lock of its account.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Text, bindparam, select

from pisti_contracts.matchmaking_pb2 import TicketChanged, WhereaboutsChanged
from pisti_contracts.table_pb2 import TableSpec
from pisti_matchmaking import announcements, locks
from pisti_matchmaking.challenges import store as challenges
from pisti_matchmaking.formation.rules import mode_of
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING, Pool
from pisti_matchmaking.schema import acceptances, claims, notices
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.statements import is_among

_ACCOUNT: Final = bindparam("account_id", type_=Text)
_OF_ACCOUNT: Final = select(claims).where(claims.c.account_id == _ACCOUNT)
_OF_ACCOUNTS: Final = (
    select(claims)
    .where(is_among(claims.c.account_id, "account_ids"))
    .order_by(claims.c.since_ms, claims.c.account_id)
)
_AT_PLACE: Final = (
    select(claims)
    .filter_by(kind=bindparam("kind"), place=bindparam("place"))
    .order_by(claims.c.since_ms, claims.c.account_id)
)
_DROP: Final = claims.delete().where(is_among(claims.c.account_id, "account_ids"))
_FORGET_ACCEPTANCES: Final = acceptances.delete().where(
    is_among(acceptances.c.account_id, "account_ids")
)
_FORGET_NOTICES: Final = notices.delete().where(is_among(notices.c.account_id, "account_ids"))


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


class Placing(NamedTuple):
    """A claim as it is to be. A seat comes with its table."""

    claim: Claim
    table: TableSpec | None = None


def at(kind: Kind, place: str) -> ColumnElement[bool]:
    return (claims.c.kind == kind) & (claims.c.place == place)


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Claim]:
    rows = transaction.execute(
        select(claims).where(*conditions).order_by(claims.c.since_ms, claims.c.account_id)
    )
    return [Claim(*row) for row in rows]


def held_at(transaction: Transaction, kind: Kind, place: str) -> list[Claim]:
    return [Claim(*row) for row in transaction.execute(_AT_PLACE, kind=kind, place=place)]


def of(transaction: Transaction, account_id: str) -> Claim | None:
    row = transaction.execute(_OF_ACCOUNT, account_id=account_id).first()
    return Claim(*row) if row else None


def among(transaction: Transaction, account_ids: Sequence[str]) -> list[Claim]:
    return [Claim(*row) for row in transaction.execute(_OF_ACCOUNTS, account_ids=account_ids)]


@one_statement
def by_account(transaction: Transaction, account_ids: Sequence[str]) -> dict[str, Claim]:
    return {claim.account_id: claim for claim in among(transaction, account_ids)}


def new(account_id: str, kind: Kind, place: str, wish: Wish, seat: int | None = None) -> Claim:
    pool = place if kind is Kind.TICKET else None
    claim = Claim(account_id, kind, place, seat, pool, False, wish.at_ms, wish.at_ms, FIRST_RATING)
    return claim._replace(session_id=wish.session_id, any_rules=False)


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


def add(transaction: Transaction, moment: Moment, claim: Claim) -> None:
    require_free(transaction, claim.account_id)
    add_all(transaction, moment, [Placing(claim)])


def add_all(transaction: Transaction, moment: Moment, placings: Sequence[Placing]) -> None:
    """For accounts that hold none."""
    if not placings:
        return
    added = [claim for claim, _ in placings]
    account_ids = _locked(transaction, added)
    transaction.insert_rows(claims, added)
    forget_last_table(transaction, *account_ids)
    for claim, table in placings:
        # Only a rematch comes to its stakes without having been a ticket.
        _announce(transaction, moment, claim, table, for_rematch=claim.kind == Kind.STAKING)
    announcements.rematches_of(transaction, *account_ids)
    for code in sorted({claim.place for claim in added if claim.kind == Kind.ROOM}):
        announcements.room(transaction, code)
    busy_ids = [claim.account_id for claim in added if claim.kind != Kind.TICKET]
    challenges.withdraw_sent(transaction, moment, busy_ids)


def forget_last_table(transaction: Transaction, *account_ids: str) -> bool:
    """Whoever moves on is not seated later by an old acceptance, nor shown an old notice.

    Says whether there was a notice.
    """
    transaction.execute(_FORGET_ACCEPTANCES, account_ids=account_ids)
    return transaction.execute(_FORGET_NOTICES, account_ids=account_ids).rowcount > 0


def note(transaction: Transaction, /, account_id: str, **values: object) -> None:
    """Changes what no player is shown."""
    assert values.keys() <= {"seen_ms", "resting_until_ms", "session_id", "rating"}
    _change(transaction, account_id, **values)


def note_seen(transaction: Transaction, account_ids: Sequence[str], now_ms: int) -> None:
    locks.require(transaction, account_ids)
    seen = claims.update().where(claims.c.account_id.in_(account_ids))
    transaction.execute(seen.values(seen_ms=now_ms))


def move(transaction: Transaction, moment: Moment, claim: Claim, to: Claim) -> None:
    move_all(transaction, moment, [(claim, Placing(to))])


def move_all(
    transaction: Transaction, moment: Moment, moves: Sequence[tuple[Claim, Placing]]
) -> None:
    """Each claim as it was read under its lock, and what takes its place."""
    moved = [to.claim for _, to in moves]
    _locked(transaction, moved)
    transaction.insert_rows(claims, moved, replacing=True)
    for was, (claim, table) in moves:
        if _PLACES[claim.kind] != _PLACES[was.kind]:
            _announce(transaction, moment, claim, table)
    paired_ids = [was.account_id for was, to in moves if was.kind == Kind.TICKET != to.claim.kind]
    challenges.withdraw_sent(transaction, moment, paired_ids)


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
    held = where(transaction, claims.c.account_id == account_id, *conditions)
    drop_all(transaction, moment, held, reason=reason)
    return bool(held)


def drop_all(
    transaction: Transaction, moment: Moment, held: Sequence[Claim], *, reason: str | None = None
) -> None:
    if not held:
        return
    account_ids = _locked(transaction, held)
    transaction.execute(_DROP, account_ids=account_ids)
    for was in held:
        event = WhereaboutsChanged(account_id=was.account_id, at_ms=moment.now_ms, place="nowhere")
        if reason and was.kind != Kind.SEAT:  # The table tells of a seat.
            event.lost, event.reason = _PLACES[was.kind], reason
        announcements.whereabouts(transaction, event)
    announcements.rematches_of(transaction, *account_ids)
    for was in held:
        if was.kind == Kind.ROOM:
            announcements.room(transaction, was.place, was.account_id)


def follow_clock_step(transaction: Transaction, step_ms: int, now_ms: int) -> None:
    """Keeps how long each has waited. A time that another replica has moved already is left."""
    locks.everybody(transaction)
    midway_ms = now_ms - step_ms // 2
    for column in (claims.c.since_ms, claims.c.seen_ms, claims.c.resting_until_ms):
        is_unmoved = column > midway_ms if step_ms < 0 else column < midway_ms
        transaction.execute(claims.update().where(is_unmoved).values({column: column + step_ms}))


def _change(transaction: Transaction, /, account_id: str, **values: object) -> None:
    locks.require(transaction, [account_id])
    transaction.execute(claims.update().where(claims.c.account_id == account_id).values(values))


def _locked(transaction: Transaction, some: Iterable[Claim]) -> list[str]:
    account_ids = [claim.account_id for claim in some]
    locks.require(transaction, account_ids)
    return account_ids


def _announce(
    transaction: Transaction,
    moment: Moment,
    claim: Claim,
    table: TableSpec | None,
    *,
    for_rematch: bool = False,
) -> None:
    event = WhereaboutsChanged(
        account_id=claim.account_id,
        at_ms=moment.now_ms,
        place=_PLACES[claim.kind],
        for_rematch=for_rematch,
    )
    if claim.kind == Kind.SEAT and table:
        event.table_id = table.table_id
        event.mode = mode_of(table)
    announcements.whereabouts(transaction, event)
