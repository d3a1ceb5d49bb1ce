"""Remakes the projected scores from the logs, and the marks of seals and voids from events."""

from functools import partial
from typing import Final

from sqlalchemy import Table, select

from pisti_contracts.table_pb2 import MatchSealed, TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_matchlog.state import rebuild
from pisti_platform.auditing.scopes import (
    Scope,
    about_tables,
    keys_of,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import slices
from pisti_platform.ids import shard_of
from pisti_platform.inspection import Inspection
from pisti_platform.projections import (
    Entry,
    Progress,
    Projection,
    Projections,
    in_steps,
    side_by_side,
)
from pisti_platform.refusals import Conflict
from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Transaction
from pisti_table.consumers import ORDERS
from pisti_table.log import fence
from pisti_table.log import store as log_store
from pisti_table.schema import match_log, matches, sealed_logs, seals, seals_checked, voids

_TABLES: Final = Scope(
    "matches",
    [keys_of(table.c.table_id) for table in (match_log, sealed_logs, matches)],
    about_tables(TableClosed),
)


async def _rebuild_matches(inspection: Inspection, progress: Progress) -> None:
    """A table at a time, so that running matches wait only briefly."""
    done, damaged = 0, []
    async for some in slices(inspection, _TABLES):
        ended = {closed.spec.table_id async for closed in some.published(TableClosed)}
        table_ids = some.read(log_store.table_ids)
        for [table_id] in in_steps(table_ids, progress, size=1, after=done):
            try:
                part = inspection.database.part_of(shard_of(table_id))
                await part.write(_project_again, table_id, table_id in ended)
            except Conflict:
                damaged.append(table_id)
        done += len(table_ids)
    if damaged:
        raise CannotStart(f"all were remade but those with a damaged log: {', '.join(damaged)}")


def _project_again(transaction: Transaction, table_id: str, has_ended: bool) -> None:
    fence.lock_out_appends(transaction, table_id)
    if table := rebuild(log_store.read_log(transaction, table_id), has_ended=has_ended):
        log_store.project(transaction, table)
    else:
        transaction.execute(matches.delete().where(matches.c.table_id == table_id))


_Mark = Entry[str, bool]


def _marked(transaction: Transaction, marks: Table) -> dict[str, bool]:
    return dict.fromkeys(transaction.execute(select(marks)).scalars(), True)


async def _compare_seals(stored: dict[str, bool], heard: Slice) -> list[_Mark]:
    due = {sealed.table_id: True async for sealed in heard.events(MatchSealed)}
    return side_by_side(stored, due, False)


async def _compare_voids(stored: dict[str, bool], heard: Slice) -> list[_Mark]:
    due = {voided.spec.table_id: True async for voided in heard.events(MatchVoided)}
    return side_by_side(stored, due, False)


def _describe(word: str, mark: _Mark) -> list[str]:
    if mark.due:
        return [f"table {mark.key} was {word}, but is not marked so"]
    return [f"table {mark.key} is marked as {word}, but no event says so"]


def _mend(marks: Table, transaction: Transaction, mark: _Mark) -> None:
    if mark.due:
        row = transaction.insert(marks).values(table_id=mark.key)
        transaction.execute(row.on_conflict_do_nothing())
    else:
        transaction.execute(marks.delete().where(marks.c.table_id == mark.key))


def _mend_seal(transaction: Transaction, mark: _Mark) -> None:
    _mend(seals, transaction, mark)
    if not mark.due:  # The false mark may have kept the match from being sealed.
        its_shard = seals_checked.c.shard == shard_of(mark.key)
        transaction.execute(seals_checked.delete().where(its_shard))


MARKS: Final[Projections] = {
    "seals": Projection(
        Scope("seals", [rows_by(seals.c.table_id)], about_tables(MatchSealed)),
        partial(_marked, marks=seals),
        _compare_seals,
        partial(_describe, "sealed"),
        _mend_seal,
        shard_of=shard_of,
    ),
    "voids": Projection(
        Scope("voids", [rows_by(voids.c.table_id)], about_tables(MatchVoided)),
        partial(_marked, marks=voids),
        _compare_voids,
        partial(_describe, "voided"),
        partial(_mend, voids),
        consumer=ORDERS,
    ),
}
PROJECTIONS = {"matches": _rebuild_matches, **MARKS}
