"""Runs a check a slice at a time, and passes over the slices that are as they were when sound.

A slice is unchanged if its rows have the same digest, and no event about it has been published or
heard since. That earlier events are the same is for `EventIndex.first_change` to see.
"""

from bisect import bisect_right
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing
from typing import Final

import orjson

from pisti_platform.archive.pieces import PieceLost
from pisti_platform.auditing import snapshots
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.event_index import Block, Span
from pisti_platform.auditing.scopes import Fold, Scope
from pisti_platform.auditing.slice import END, Bounds, Pile, Slice
from pisti_platform.auditing.snapshots import PUBLISHED, Reach, Row, digest_of, take_snapshot
from pisti_platform.auditing.workspace import Workspace
from pisti_platform.inspection import Inspection
from pisti_platform.topics import topic_of

# Rows, events and notes together.
SLICE_SIZE: Final = 2000
_FOLDED_AT_ONCE: Final = 2000


async def faults_in(
    inspection: Inspection,
    scope: Scope,
    find: Callable[[Slice], AsyncIterator[str]],
    consumer: str | None = None,
) -> AsyncIterator[str]:
    try:
        async for part in slices(inspection, scope, consumer):
            async for fault in find(part):
                part.check_again()
                yield fault
    except PieceLost as loss:  # It may be lost for good, and must not hide the other checks.
        yield f"{scope.name} cannot be checked: {loss}"


async def slices(
    inspection: Inspection, scope: Scope, consumer: str | None = None
) -> AsyncIterator[Slice]:
    """In the order of their subjects. Name any but the service's main consumer."""
    with inspection.workspace() as workspace, closing(Pile(scope, workspace.events)) as pile:
        async for part in _Run(inspection, workspace, pile, consumer).slices():
            yield part


class _Run:
    """One check, from its place in the checkpoint to the present."""

    def __init__(
        self, inspection: Inspection, workspace: Workspace, pile: Pile, consumer: str | None
    ) -> None:
        self._inspection = inspection
        self._workspace = workspace
        self._pile = pile
        self._consumer = consumer
        self._scope = scope = pile.scope
        self._own = inspection.database.service
        self._name = f"{self._own}.{scope.name}"
        self._run = workspace.checkpoint.file.execute
        self._notes = Notes(workspace.checkpoint, self._name)
        self._types = {event.DESCRIPTOR.full_name: event for event in scope.events}
        self._shared = {rows.table: rows.is_watched for rows in scope.rows if rows.is_shared}
        self._shared_digest = 0
        self._starts = [""]
        # Places in `_starts`.
        self._changed = {0}

    async def slices(self) -> AsyncIterator[Slice]:
        checkpoint, fold = self._workspace.checkpoint, self._scope.fold
        progress = checkpoint.take(self._name)
        earlier = snapshots.from_json(progress["reach"] if progress else ())
        surveyed = None
        if progress and not fold:
            surveyed = await self._survey(earlier, progress["shared"]), self._shared_digest
        else:
            self._run("DELETE FROM slices WHERE name = ?", [self._name])
        self._workspace.unchanged += len(self._starts) - len(self._changed)

        reach = Reach()
        if self._changed:
            self._shared_digest = 0
            reach = await take_snapshot(self._inspection, self._scope, self._pile_up_rows)
            await self._pile_up_events(Reach() if fold else earlier, reach)
            if fold:
                await self._fold(fold, earlier, reach)
            self._pile.sort()
        for bounds in self._changed_bounds():
            digest = self._pile.lay_out(bounds)
            database = self._inspection.database
            yield (part := Slice(self._pile, bounds, reach, database, self._consumer, self._notes))
            self._workspace.checked += 1
            if not fold:
                found = f"{digest:x}" if part.is_settled else None
                row = self._name, bounds[0], found, self._pile.blocks(bounds)
                self._run("REPLACE INTO slices VALUES (?, ?, ?, ?)", row)
        # The slices that were passed over are known to be sound only as of the survey.
        reach, shared = surveyed or (reach, self._shared_digest)
        checkpoint.put(self._name, {"reach": snapshots.as_json(reach), "shared": f"{shared:x}"})

    async def _survey(self, earlier: Reach, shared_digest: str) -> Reach:
        """Finds the slices that have changed."""
        query = "SELECT start, digest FROM slices WHERE name = ? ORDER BY start"
        known = self._run(query, [self._name]).fetchall()
        self._starts, digests = [start for start, _ in known], [0] * len(known)

        def add_up(rows: Iterator[Row]) -> None:
            for row in rows:
                if not self._is_shared(row):
                    digests[self._place_of(row.subject)] += digest_of(row.table, row.content)

        reach = await take_snapshot(self._inspection, self._scope, add_up)
        is_all = f"{self._shared_digest:x}" != shared_digest
        self._changed = {
            place for place, (_, was) in enumerate(known) if is_all or was != f"{digests[place]:x}"
        }
        for span in snapshots.spans_between(earlier, reach):
            async for subject, *_ in self._events_in(span):
                self._changed.add(self._place_of(subject))
        return reach

    def _pile_up_rows(self, rows: Iterator[Row]) -> None:
        def wanted() -> Iterator[Row]:
            for row in rows:
                if self._is_shared(row):
                    self._pile.add_shared(row)
                elif self._place_of(row.subject) in self._changed:
                    yield row

        self._pile.add_rows(wanted())

    async def _pile_up_events(self, earlier: Reach, reach: Reach) -> None:
        """From the blocks that the changed slices had events in, and from those that are new."""
        blocks: set[Block] = set()
        query = "SELECT blocks FROM slices WHERE name = ? AND start = ?"
        for place in self._changed:
            for (listed,) in self._run(query, (self._name, self._starts[place])):
                blocks.update(Block(*one) for one in orjson.loads(listed))
        for topic in {topic_of(event) for event in self._scope.events}:
            for key in ((PUBLISHED, topic.source, shard) for shard in topic.shards):
                blocks.update(Span(*key[1:], earlier.get(key, 0), reach.get(key, 0)).blocks())
        for block in sorted(blocks):
            head = reach.get((PUBLISHED, block.source, block.shard), 0)
            span = Span(block.source, block.shard, block.passed, min(block.end, head))
            async for subject, kind, position, handle in self._events_in(span):
                if self._place_of(subject) in self._changed:
                    self._pile.add_event(subject, kind, block, position, handle)

    async def _events_in(self, span: Span) -> AsyncIterator[tuple[str, str, int, int]]:
        index = self._workspace.events
        async for kind, position, handle in index.find(span, self._types):
            event = self._types[kind]
            if subject_of := self._scope.events[event]:
                yield subject_of(event.FromString(index.payload(handle))), kind, position, handle
            else:
                yield index.key(handle), kind, position, handle

    async def _fold(self, fold: Fold, earlier: Reach, reach: Reach) -> None:
        if not earlier or any(position > reach.get(key, 0) for key, position in earlier.items()):
            earlier = Reach()
            self._notes.clear()
        index = self._workspace.events
        for event in fold.events:
            topic, batch = topic_of(event), []
            reader = snapshots.reader_of(topic.source, self._own, self._consumer)
            for key in ((reader, topic.source, shard) for shard in topic.shards):
                last = min(reach.get(key, 0), reach.get((PUBLISHED, *key[1:]), 0))
                # A cursor that is ahead of its outbox must not be noted as reached.
                span, reach[key] = Span(*key[1:], earlier.get(key, 0), last), last
                async for *_, handle in index.find(span, [event.DESCRIPTOR.full_name]):
                    batch.append(event.FromString(index.payload(handle)))
                    if len(batch) == _FOLDED_AT_ONCE:
                        fold.take(self._notes, batch)
                        batch = []
            if batch:
                fold.take(self._notes, batch)
        self._pile.add_notes(self._notes)

    def _changed_bounds(self) -> Iterator[Bounds]:
        ends: list[str | bytes] = [*self._starts[1:], END]
        for place in sorted(self._changed):
            yield from self._pile.cut((self._starts[place], ends[place]), SLICE_SIZE)

    def _is_shared(self, row: Row) -> bool:
        """If so, and it is watched, it is added to their digest."""
        if self._shared.get(row.table):
            self._shared_digest += digest_of(row.table, row.content)
        return row.table in self._shared

    def _place_of(self, subject: str) -> int:
        return bisect_right(self._starts, subject) - 1
