"""A small projection, which counts each text's notes, gets its audit and its rebuild."""

from collections import Counter
from dataclasses import replace

import pytest
from sqlalchemy import select

from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_platform.auditing.scopes import Scope, rows_by
from pisti_platform.auditing.slicing import slices
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import SystemClock
from pisti_platform.inspection import Inspection
from pisti_platform.projections import Projection, side_by_side
from pisti_platform.storage import outbox
from tests.libs.platform.notes import announce, notes, read_notes, take_note


async def compare(stored, heard):
    due = Counter([event.session_id async for event in heard.events(SessionEnded)])
    return side_by_side(stored, due, 0)


def mend(transaction, entry):
    surplus = select(notes.c.id).filter_by(text=entry.key).limit(max(entry.stored - entry.due, 0))
    transaction.execute(notes.delete().where(notes.c.id.in_(surplus)))
    for _ in range(entry.due - entry.stored):
        take_note(transaction, SessionEnded(session_id=entry.key))


NOTES = Projection(
    scope=Scope("notes", [rows_by(notes.c.text)], {SessionEnded: lambda event: event.session_id}),
    read=lambda transaction: Counter(read_notes(transaction)),
    compare=compare,
    describe=lambda entry: [f"{entry.key}: {entry.stored}, not {entry.due}"],
    mend=mend,
)


@pytest.fixture
async def inspection(open_database):
    """Of a service that has heard `a` and `b`, while `late` is still on its way."""
    source, own = await open_database("accounts"), await open_database("chat")
    consumer = Consumer("chat", own, SystemClock())
    consumer.on(SessionEnded, take_note)
    await source.write(announce, "key", "a", "b")
    await consumer.deliver("accounts", await source.read(outbox.read_after, "accounts", {}))
    await source.write(announce, "key", "late")
    return Inspection(own, {"accounts": source, "chat": own})


async def rebuilt(projection, inspection):
    progress = []
    await projection(inspection, lambda *step: progress.append(step))
    return sorted(await inspection.database.read(read_notes)), progress


async def test_an_event_on_its_way_is_no_fault_and_is_left_to_the_consumer(inspection):
    assert await NOTES.faults(inspection) == []
    assert await rebuilt(NOTES, inspection) == (["a", "b"], [(0, 0)])


async def test_lost_and_made_up_rows_are_reported_and_mended_in_steps(inspection):
    def damage(transaction):
        transaction.execute(notes.delete().filter_by(text="a"))
        transaction.insert_rows(notes, [(n, f"x{n}") for n in range(100, 250)])

    await inspection.database.write(damage)

    faults = await NOTES.faults(inspection)
    assert (faults[:2], len(faults)) == (["a: 0, not 1", "x100: 1, not 0"], 151)
    assert await rebuilt(NOTES, inspection) == (["a", "b"], [(0, 151), (100, 151), (151, 151)])


async def test_a_projection_may_have_even_its_sound_entries_remade(inspection):
    mended = []
    remade = replace(NOTES, mend=lambda _, entry: mended.append(entry.key), mends_every_entry=True)
    await rebuilt(remade, inspection)
    assert mended == ["a", "b"]


async def test_a_snapshot_tells_which_events_it_had_heard(inspection):
    async for part in slices(inspection, NOTES.scope):
        heard = [one.session_id async for one in part.events(SessionEnded)]
        published = [one.session_id async for one in part.published(SessionEnded)]
    assert (heard, published) == (["a", "b"], ["a", "b", "late"])


async def test_slices_are_bounded_miss_no_row_and_end_with_a_short_one(inspection):
    rows = [(n, f"x{n}") for n in range(10_000, 14_497)]
    await inspection.database.write(lambda transaction: transaction.insert_rows(notes, rows))

    sizes = [len(part.read(read_notes)) async for part in slices(inspection, NOTES.scope)]

    assert sum(sizes) == len(rows) + 2
    assert (len(sizes), max(sizes) <= 2000, sizes[-1]) == (4, True, 100)
