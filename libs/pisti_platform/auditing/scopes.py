"""A check declares the rows and events that it reads, and whom each is about.

That subject is mostly a table or an account. The check is then run on a few subjects at a time, and
sees nothing that it has not declared. So a sound slice stays so until its rows or events change.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from google.protobuf.message import Message
from sqlalchemy import JSON, Column, ColumnElement, Select, Table, Text, cast, literal, select

from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.storage.database import Transaction

# By type, what gives an event's subject. None stands for the key that it was published under.
Subjects = dict[type[Message], Callable[[Any], str] | None]

_ROWS_AT_ONCE: Final = 500


class Rows(NamedTuple):
    """A table, as each slice has it."""

    table: str
    columns: Sequence[str]
    # Gives each row with its subject in front.
    read: Callable[[Transaction], Iterable[Sequence[Any]]]
    # The columns by which the check looks rows up.
    key: Sequence[str] = ()
    is_shared: bool = False
    is_watched: bool = True

    def about(self, subject_of: Callable[[Any], str]) -> "Rows":
        """The same rows, with subjects that are worked out from their present ones."""
        return self._replace(
            read=lambda transaction: ((subject_of(r[0]), *r[1:]) for r in self.read(transaction))
        )


class Fold(NamedTuple):
    """For what adds up over all history, such as XP: notes that each event changes once."""

    # They are taken type by type, in batches.
    events: Sequence[type[Message]]
    take: Callable[[Notes, Sequence[Any]], None]


@dataclass(frozen=True)
class Scope:
    # In the checkpoint. It is unique within its service.
    name: str
    rows: Sequence[Rows]
    events: Subjects = field(default_factory=dict)
    # With one, every slice is compared every time, but no event is read twice.
    fold: Fold | None = None


def rows_by(
    subject: Column[Any], *others: Column[Any], where: ColumnElement[bool] | None = None
) -> Rows:
    """The rows of the subject's table, with all their columns unless some are named."""
    table = subject.table
    columns = [subject, *others] if others else list(table.c)
    query = select(subject, *map(_plain, columns))
    return _rows(table, columns, query if where is None else query.where(where))


def keys_of(subject: Column[Any]) -> Rows:
    """One row for each subject that the table has, with no other column."""
    return _rows(subject.table, [subject], select(subject, subject.label("again")).distinct())


def rows_from(table: Table, subjects: Select[Any]) -> Rows:
    """For a table with no column for its subject. The query, on that table, selects the subject."""
    return _rows(table, list(table.c), subjects.add_columns(*map(_plain, table.c)))


def whole(table: Table) -> Rows:
    """A small table, all of which is about the subject ""."""
    return rows_from(table, select(literal("")))


def shared(table: Table, *, is_watched: bool = True) -> Rows:
    """A small table that every slice has whole. If watched, a change has all checked again."""
    return whole(table)._replace(is_shared=True, is_watched=is_watched)


def about_tables(*events: type[Message]) -> Subjects:
    return {
        event: _table_id if "table_id" in event.DESCRIPTOR.fields_by_name else _table_id_of_spec
        for event in events
    }


def about_accounts(*events: type[Message]) -> Subjects:
    return dict.fromkeys(events, lambda event: event.account_id)


def by_key(*events: type[Message]) -> Subjects:
    return dict.fromkeys(events)


def stream(transaction: Transaction, query: Select[Any]) -> Iterable[Any]:
    """For more rows than should be in memory at once."""
    return transaction.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))


def _rows(table: Table, columns: Sequence[Column[Any]], query: Select[Any]) -> Rows:
    names = [column.name for column in columns]
    key = [column.name for column in table.primary_key if column.name in names]
    return Rows(table.name, names, lambda transaction: stream(transaction, query), key)


def _plain(column: Column[Any]) -> ColumnElement[Any]:
    """As SQLite would store it."""
    return (cast(column, Text) if isinstance(column.type, JSON) else column).label(None)


def _table_id(event: Any) -> str:
    return str(event.table_id)


def _table_id_of_spec(event: Any) -> str:
    return str(event.spec.table_id)
