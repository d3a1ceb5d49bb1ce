"""A log reads the same wherever it lies: in the tail, in rows, or sealed into one value."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from pisti_contracts import table_pb2 as pb
from pisti_matchlog.entries import Entry, from_stored
from pisti_platform.ids import new_id, shard_of
from pisti_platform.storage.sqlite import database_file
from pisti_table.log import sealer, tail, upkeep
from pisti_table.log import store as log_store
from tests.services.table.feed import published, table_faults
from tests.services.table.test_seals import finished_match
from tests.support.tampering import tamper


async def stored(system, query):
    return await system.databases["table"].read(lambda t: t.execute(text(query)).all())


async def log_of(system, table_id):
    return await system.databases["table"].read(log_store.read_log, table_id)


def entry(position):
    return Entry(position, position, "card_played", 1, bytes(40))


async def append(system, table_ids, *positions):
    logs = [(table_id, list(map(entry, positions))) for table_id in table_ids]
    await system.databases["table"].write(tail.append, logs)


def some_ids(count):
    random = Random(1)
    return [new_id(number, random) for number in range(count)]


async def test_a_finished_log_is_stored_once_and_the_database_refuses_to_change_it(
    system_on_either,
):
    system = system_on_either
    played = await finished_match(system)
    void = await (await system.guest()).practice(dealt=False)
    await void.post("leave")
    await system.advance(30)

    [seal] = await published(system, pb.MatchSealed)
    assert await log_of(system, played.table_id) == from_stored(seal.entries)
    assert (await log_of(system, void.table_id))[-1].name == "ended"
    assert await stored(system, "SELECT 1 FROM match_log UNION SELECT 1 FROM log_tail") == []
    [(size,)] = await stored(system, "SELECT length(payload) FROM outbox WHERE shard >= 16")
    assert size < seal.ByteSize() / 8
    with_a_value = "SELECT table_id FROM sealed_logs WHERE packed IS NOT NULL"
    assert await stored(system, with_a_value) == [(void.table_id,)]

    await (await system.guest()).practice()
    for change in (
        "DELETE FROM match_log",
        "DELETE FROM sealed_logs",
        "UPDATE sealed_logs SET seal_position = 2",
        f"INSERT INTO match_log VALUES ('{played.table_id}', 1, 0, 'opened', 1, '')",
        *(() if system.postgres_url else ("DELETE FROM log_tail", "UPDATE log_tail SET at_ms = 0")),
    ):
        with pytest.raises(DBAPIError, match="append-only"):
            await system.databases["table"].write(lambda t, change=change: t.execute(text(change)))


async def test_a_commit_writes_few_pages_however_many_tables_played(system, monkeypatch):
    monkeypatch.setattr(tail, "_ENTRIES_A_TURN", 256)  # So that this commit files no shard.
    table_ids = some_ids(200)
    await append(system, table_ids, *range(1, 13))
    with closing(sqlite3.connect(database_file(system.data, "table"))) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await append(system, table_ids, 13)

        [(_, pages, _)] = file.execute("PRAGMA wal_checkpoint").fetchall()
    assert 0 < pages < 30


async def test_logs_stay_whole_while_the_tail_is_filed_and_the_tail_stays_short(
    system, monkeypatch
):
    monkeypatch.setattr(tail, "_ENTRIES_A_TURN", 20)
    table_ids = some_ids(20)

    for position in range(1, 41):
        await append(system, table_ids, position)
        assert await log_of(system, table_ids[0]) == list(map(entry, range(1, position + 1)))

    assert (await stored(system, "SELECT count(*) FROM log_tail"))[0][0] <= 16 * 20
    await system.restart()
    assert await stored(system, "SELECT * FROM log_tail") == []
    await append(system, table_ids, 41)
    for table_id in table_ids:
        assert await log_of(system, table_id) == list(map(entry, range(1, 42)))


async def test_a_mark_that_a_backup_has_without_its_rows_hides_no_new_entry(system):
    [table_id] = table_ids = some_ids(1)
    await append(system, table_ids, 1)
    tamper(system, "table", "INSERT INTO log_tail_marks VALUES (?, 128)", shard_of(table_id))
    await system.restart()

    await append(system, table_ids, 2, 3)
    await system.restart()

    assert await log_of(system, table_id) == list(map(entry, (1, 2, 3)))


async def test_entries_that_do_not_follow_on_the_log_are_refused(system):
    [table_id] = table_ids = some_ids(1)
    await append(system, table_ids, 1)
    await append(system, table_ids, 2, 3)
    over = await finished_match(system)
    next_of_sealed = len(await log_of(system, over.table_id)) + 1

    def append_and_fail(transaction):
        tail.append(transaction, [(table_id, [entry(4)])])
        raise ZeroDivisionError

    for tables, position in (
        (table_ids, 3),
        (table_ids, 5),
        (table_ids * 2, 4),
        ([over.table_id], next_of_sealed),
    ):
        with pytest.raises(tail.OutOfStep):
            await append(system, tables, position)
    with pytest.raises(DBAPIError):
        await append(system, table_ids, 1)
    with pytest.raises(ZeroDivisionError):
        await system.databases["table"].write(append_and_fail)
    await append(system, table_ids, 4)

    assert await log_of(system, table_id) == list(map(entry, range(1, 5)))


async def test_nothing_is_packed_until_a_while_after_an_old_replica_and_then_all_is(
    system_on_either, monkeypatch
):
    system = system_on_either
    monkeypatch.setattr(upkeep, "_LOGS_A_SEARCH", 2)
    running = await (await system.guest()).practice()
    with monkeypatch.context() as patch:
        patch.setattr(sealer, "has_old_replica", lambda _: True)
        played = await finished_match(system)
    void = await (await system.guest()).practice(dealt=False)
    await void.post("leave")
    await system.settle()
    logs = {one.table_id: await log_of(system, one.table_id) for one in (played, void)}

    [(payload,)] = await stored(system, "SELECT payload FROM outbox WHERE shard >= 16")
    assert from_stored(pb.MatchSealed.FromString(payload).entries) == logs[played.table_id]
    assert await stored(system, "SELECT * FROM sealed_logs") == []

    await system.jump(301)

    assert await stored(system, "SELECT DISTINCT table_id FROM match_log") == [(running.table_id,)]
    assert {table_id: await log_of(system, table_id) for table_id in logs} == logs
    assert await table_faults(system) == []


async def test_a_damaged_log_keeps_its_rows(system):
    damaged, _ = await finished_match(system), await finished_match(system)
    edit = "UPDATE match_log SET at_ms = 1 WHERE position = 20 AND table_id = ?"
    tamper(system, "table", edit, damaged.table_id)

    await system.restart()

    assert await stored(system, "SELECT DISTINCT table_id FROM match_log") == [(damaged.table_id,)]


async def test_the_audit_finds_each_edit_of_a_sealed_log(system):
    played, other = await finished_match(system), await finished_match(system)
    void = await (await system.guest()).practice(dealt=False)
    await void.post("leave")
    await system.settle()
    others_payload = f"(SELECT payload FROM outbox WHERE shard >= 16 AND key = '{other.table_id}')"

    for who, table, key, column, value in (
        (played, "sealed_logs", "table_id", "seal_position", "99"),
        (played, "sealed_logs", "table_id", "seal_position", "NULL"),
        (played, "outbox", "shard >= 16 AND key", "payload", "substr(payload, 1, 900)"),
        (played, "outbox", "shard >= 16 AND key", "payload", others_payload),
        (void, "sealed_logs", "table_id", "packed", "substr(packed, 1, 90)"),
        (void, "sealed_logs", "table_id", "packed", "'text'"),
    ):
        its_row = f"WHERE {key} = '{who.table_id}'"
        [(sound,)] = tamper(system, "table", f"SELECT {column} FROM {table} {its_row}")
        tamper(system, "table", f"UPDATE {table} SET {column} = {value} {its_row}")
        assert any(who.table_id in fault for fault in await table_faults(system)), value
        tamper(system, "table", f"UPDATE {table} SET {column} = ? {its_row}", sound)

    assert await table_faults(system) == []
    beside = "INSERT INTO match_log VALUES (?, 999, 0, 'hand_scored', 1, x'')"
    tamper(system, "table", beside, played.table_id, as_rows=False)
    assert any(played.table_id in fault for fault in await table_faults(system))


async def test_a_server_that_stops_first_seals_what_has_just_ended(start_system, monkeypatch):
    async def never_get_to_it(_):
        return

    monkeypatch.setattr(sealer.Sealer, "keep_sealing", never_get_to_it)
    system = await start_system()
    player = await finished_match(system)
    assert await published(system, pb.MatchSealed) == []

    await system.stop()

    assert tamper(system, "table", "SELECT key FROM outbox WHERE shard >= 16") == [
        (player.table_id,)
    ]


async def test_the_room_of_sealed_rows_goes_back_to_the_disk(system):
    await append(system, some_ids(10), *range(1, 400))
    tamper(system, "table", "DELETE FROM match_log")
    [(free_before,)] = tamper(system, "table", "PRAGMA freelist_count")

    await system.advance(30)

    [(free,)] = tamper(system, "table", "PRAGMA freelist_count")
    assert free < 128 < free_before


async def test_the_tail_is_emptied_at_one_go_only_once_the_tables_have_grown_quiet(system):
    table_ids = some_ids(500)
    await system.settle()
    for position in range(1, 7):
        await append(system, table_ids, position)

    await system.advance(30)
    assert await stored(system, "SELECT 1 FROM log_tail LIMIT 1") == [(1,)]
    await system.advance(30)
    assert await stored(system, "SELECT 1 FROM log_tail") == []
