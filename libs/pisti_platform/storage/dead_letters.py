"""Events that a consumer gave up on. An operator marks one, and its consumer tries it again."""

from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, bindparam, select

from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.schema import dead_letters

# Begins the id of a record that is no envelope.
UNREADABLE: Final = "unreadable"
_READERS_WITH_MARKS: Final = select(dead_letters.c.reader).where(dead_letters.c.resend).distinct()
_MARKED: Final = (
    select(dead_letters)
    .where(dead_letters.c.reader == bindparam("reader"), dead_letters.c.resend)
    .order_by(dead_letters.c.at_ms)
)


class Letter(NamedTuple):
    reader: str
    id: str
    record: bytes
    error: str
    at_ms: int
    resend: bool = False

    @property
    def is_event(self) -> bool:
        return not self.id.startswith(UNREADABLE)


def put(transaction: Transaction, letter: Letter) -> None:
    row = transaction.insert(dead_letters).values(letter._asdict())
    transaction.execute(row.on_conflict_do_nothing())


def read_all(transaction: Transaction) -> list[Letter]:
    """Oldest first, which keeps the order of events with one key."""
    rows = transaction.execute(select(dead_letters).order_by(dead_letters.c.at_ms))
    return [Letter(*row) for row in rows]


def read_marked(transaction: Transaction, reader: str) -> list[Letter]:
    return [Letter(*row) for row in transaction.execute(_MARKED, reader=reader)]


@one_statement
def readers_with_marks(transaction: Transaction) -> set[str]:
    return set(transaction.execute(_READERS_WITH_MARKS).scalars())


def mark(transaction: Transaction, letter: Letter) -> None:
    _update(transaction, letter, resend=True)


def note_failure(transaction: Transaction, letter: Letter, error: str) -> None:
    _update(transaction, letter, resend=False, error=error)


def remove(transaction: Transaction, letter: Letter) -> bool:
    """False if somebody else came first."""
    return transaction.execute(dead_letters.delete().where(_is(letter))).rowcount == 1


def _update(transaction: Transaction, letter: Letter, **changes: Any) -> None:
    transaction.execute(dead_letters.update().where(_is(letter)).values(changes))


def _is(letter: Letter) -> ColumnElement[bool]:
    return (dead_letters.c.reader == letter.reader) & (dead_letters.c.id == letter.id)
