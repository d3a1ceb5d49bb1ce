"""Long lists, a page at a time. A cursor is a row's key, or a few numbers joined by dots."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, Protocol, TypeVar

from sqlalchemy import BigInteger, BindParameter, Column, Select, literal, tuple_

from pisti_platform.ids import is_id
from pisti_platform.refusals import Invalid, invalid_field
from pisti_platform.storage.database import AnyRow, Transaction

A = TypeVar("A")
C = TypeVar("C")

_NUMBER: Final = "[0-9]{1,18}"


class Wanted(Protocol):
    """The page that a caller asks for. No cursor is the first, and a limit of 0 the default."""

    @property
    def cursor(self) -> str: ...

    @property
    def limit(self) -> int: ...


class Page(NamedTuple):
    """A `Wanted`, for a request whose fields have other names."""

    cursor: str
    limit: int


class Window(NamedTuple):
    """A page of a list that is short enough to count through."""

    offset: int
    limit: int
    next: str | None
    previous: str | None


@dataclass(frozen=True)
class Paging:
    """How one service pages its lists, and how it refuses a page."""

    default_limit: int
    max_limit: int
    # A limit that is out of range is then taken as the largest, and not refused.
    clamps_limit: bool = False
    cursor_field: str = "cursor"
    cursor_origin: str = "the `next` of an earlier answer"

    def limit(self, asked: int) -> int:
        if 0 <= asked <= self.max_limit:
            return asked or self.default_limit
        if self.clamps_limit:
            return self.max_limit
        raise invalid_field("limit", f"must be from 1 to {self.max_limit}")

    def read_cursor(self, cursor: str, length: int) -> tuple[int, ...] | None:
        if not cursor:
            return None
        if not re.fullmatch(r"\.".join([_NUMBER] * length), cursor):
            raise self._bad_cursor()
        return tuple(map(int, cursor.split(".")))

    def read_page(
        self,
        transaction: Transaction,
        query: Select[*tuple[Any, ...]],
        key: Column[Any] | tuple[Column[Any], ...],
        wanted: Wanted,
        *,
        oldest_first: bool = False,
    ) -> tuple[list[AnyRow], str | None]:
        """The rows in the order of a unique key, and the next page's cursor if there is one.

        A key of several columns holds numbers only.
        """
        limit = self.limit(wanted.limit)
        columns = key if isinstance(key, tuple) else (key,)
        if wanted.cursor:
            place = tuple_(*key) if isinstance(key, tuple) else key
            passed = self._key_in(wanted.cursor, key)
            query = query.where(place > passed if oldest_first else place < passed)
        order = [one if oldest_first else one.desc() for one in columns]
        rows = list(transaction.execute(query.order_by(*order).limit(limit + 1)))
        if len(rows) <= limit:
            return rows, None
        return rows[:limit], write_cursor(*(getattr(rows[limit - 1], one.name) for one in columns))

    def window(self, wanted: Wanted, total: int, around: int | None = None) -> Window:
        """With no cursor, it has the index `around` in its middle."""
        limit = self.limit(wanted.limit)
        start, end = 0, limit
        if cursor := self.read_cursor(wanted.cursor, 2):
            start, end = cursor[0], min(cursor[1], cursor[0] + limit)
        elif around is not None:
            start = max(0, min(around - limit // 2, total - limit))
            end = start + limit
        return Window(
            offset=min(start, total),
            limit=max(0, end - start),
            next=write_cursor(end, total) if end < total else None,
            previous=write_cursor(max(0, start - limit), start) if start else None,
        )

    def _key_in(self, cursor: str, key: Column[Any] | tuple[Column[Any], ...]) -> object:
        if isinstance(key, tuple):
            return tuple_(*map(_wide, self.read_cursor(cursor, len(key)) or ()))
        if key.type.python_type is str:
            if is_id(cursor):
                return cursor
        elif (number := serial(cursor.strip())) is not None:
            return _wide(number)
        raise self._bad_cursor()

    def _bad_cursor(self) -> Invalid:
        return invalid_field(self.cursor_field, f"must be {self.cursor_origin}")


def _wide(number: int) -> BindParameter[int]:
    """PostgreSQL would refuse a large number that is cast to a narrow column's type."""
    return literal(number, BigInteger)


def write_cursor(*parts: int | str) -> str:
    return ".".join(map(str, parts))


def serial(text: str) -> int | None:
    """A row's number, if the text is one that a database can hold."""
    return int(text) if re.fullmatch(_NUMBER, text) else None


async def every_page(
    first: C, ask: Callable[[C], Awaitable[A]], next_of: Callable[[A], C | None]
) -> AsyncIterator[A]:
    """For a caller that wants a whole list. It ends with the page whose next cursor is empty."""
    yield (page := await ask(first))
    while cursor := next_of(page):
        yield (page := await ask(cursor))
