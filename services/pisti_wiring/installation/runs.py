"""How the databases of one installation know each other.

Each start of a service begins a run in its database, and commits are counted within the run. A
mark is such a count. Each database also notes the marks that the others have reached, but only
once they are on disk. So no crash leaves a database behind a mark that was noted of it. One that
is behind has been replaced, or has lost commits.
"""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

import orjson
from sqlalchemy import select

from pisti_platform.storage.database import Transaction
from pisti_platform.storage.schema import runs

IS_LATEST: Final = "number = (SELECT max(number) FROM runs)"

# Runs a query, in which `{}` stands for the schema's prefix.
Query = Callable[[str], Sequence[Sequence[Any]]]


class Mark(NamedTuple):
    origin: str
    number: int
    run_id: str
    commits: int

    def is_after(self, other: "Mark") -> bool:
        is_later = (self.number, self.commits) > (other.number, other.commits)
        return self.origin == other.origin and is_later


Marks = dict[str, Mark]


@dataclass
class Part:
    """What one database says of itself and of the others."""

    # As the operator knows it.
    name: str
    # Why there is nothing to read, as "is missing".
    absence: str = ""
    is_used: bool = False
    # It was in use before runs were recorded.
    is_inherited: bool = False
    # The end of each run, by its number. None if we may not read it.
    runs: dict[int, Mark] | None = field(default_factory=dict)
    seen: Marks = field(default_factory=dict)
    # Of each run, oldest first.
    key_digests: list[str] = field(default_factory=list)
    heads: dict[int, int] = field(default_factory=dict)
    # As (source, shard, position).
    cursors: list[tuple[str, int, int]] = field(default_factory=list)

    def has_run(self, mark: Mark) -> bool:
        reached = (self.runs or {}).get(mark.number)
        return reached is not None and reached.run_id == mark.run_id

    def has_reached(self, mark: Mark) -> bool:
        return self.has_run(mark) and (self.runs or {})[mark.number].commits >= mark.commits


def read_part(name: str, tables: Collection[str], query: Query) -> Part:
    if not {"outbox_heads", "cursors"} <= set(tables):
        return Part(name, "is empty")
    heads = {row[0]: row[1] for row in query("SELECT shard, position FROM {}outbox_heads")}
    cursors = [(a, b, c) for a, b, c in query("SELECT source, shard, position FROM {}cursors")]
    is_used = any(heads.values()) or bool(cursors)
    part = Part(name, is_used=is_used, is_inherited=is_used, heads=heads, cursors=cursors)
    if "runs" in tables:
        columns = "origin, number, id, commits, seen, key_digest"
        rows = query(f"SELECT {columns} FROM {{}}runs ORDER BY number")
        own = [row for row in rows if row[1]]
        part.is_inherited = len(own) < len(rows)
        part.runs = {row[1]: Mark(*row[:4]) for row in own}
        part.seen = marks_from(own[-1][4]) if own else {}
        part.key_digests = [row[5] for row in own]
    return part


def begin_run(transaction: Transaction, seen: Marks, key_digest: str = "") -> Mark:
    transaction.lock("runs")
    latest = transaction.execute(select(runs).order_by(runs.c.number.desc()).limit(1)).first()
    run_id = secrets.token_hex(8)
    origin, number = (latest.origin, latest.number) if latest else ("", 0)
    mark = Mark(origin or run_id, number + 1, run_id, 0)
    # Only the latest run's notes are read.
    transaction.execute(runs.update().where(runs.c.number == number).values(seen="{}"))
    transaction.insert_rows(
        runs, [(mark.number, mark.origin, run_id, 0, as_json(seen), key_digest)]
    )
    return mark


def latest_marks(*notes: Mapping[str, Mark]) -> Marks:
    """Between marks that cannot be compared, the first wins."""
    latest: Marks = {}
    for note in notes:
        for service, mark in note.items():
            if service not in latest or mark.is_after(latest[service]):
                latest[service] = mark
    return latest


def as_json(marks: Marks) -> str:
    return orjson.dumps(marks, default=tuple).decode()


def marks_from(text: str | bytes) -> Marks:
    return {service: Mark(*mark) for service, mark in orjson.loads(text).items()}
