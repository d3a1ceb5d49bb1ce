"""Statements over many rows do the same on both databases."""

import pytest
from sqlalchemy import select

from pisti_platform.storage.database import Transaction
from pisti_platform.storage.schema import cursors
from pisti_platform.storage.statements import is_among

READERS = select(cursors.c.reader).where(is_among(cursors.c.reader, "names"))


@pytest.fixture
async def database(either_url, open_database):
    return await open_database("accounts", either_url)


async def test_a_list_of_any_length_and_any_texts_finds_just_its_rows(database):
    names = ["Pişti", "", 'a"b', "a,b", "{c}", "d\\", "NULL", "12", "🂡"]
    await database.write(Transaction.insert_rows, cursors, [(one, "", 0, 0) for one in names])

    async def found(asked):
        return await database.read(lambda work: work.execute(READERS, names=asked).scalars().all())

    for name in names:
        assert await found([name, "a"]) == [name]
    assert await found([]) == []
    assert await found([f"other {number}" for number in range(40_000)] + ["12"] * 2) == ["12"]


@pytest.mark.parametrize(("way", "left"), [("replacing", 3), ("skipping", 5), ("adding", 8)])
async def test_a_row_whose_key_is_taken_replaces_is_skipped_or_adds(database, way, left):
    await database.write(Transaction.insert_rows, cursors, [("old", "", 0, 5)])

    rows = [("old", "", 0, 3), ("new", "", 0, 1)]
    await database.write(Transaction.insert_rows, cursors, rows, **{way: True})

    stored = select(cursors.c.reader, cursors.c.position)
    assert dict(await database.read(lambda work: work.execute(stored).all())) == {
        "old": left,
        "new": 1,
    }
