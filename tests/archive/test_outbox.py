"""Moving an outbox to the archive, and reading through it."""

import asyncio
import time
from contextlib import ExitStack, closing

import asyncpg
import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import DBAPIError

from deploy.ports import LOOPBACK, free_port
from pisti_contracts.platform_pb2 import Envelope
from pisti_platform import deadlines
from pisti_platform.archive import checks, mending, moving, shelves
from pisti_platform.archive.archive import Archive
from pisti_platform.archive.moving import Age, Stuck
from pisti_platform.archive.pieces import ArchiveFailed, NotAtHand, PieceLost
from pisti_platform.archive.settings import ArchiveSettings
from pisti_platform.bus.relay import Relay
from pisti_platform.ids import shard_of
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart
from pisti_platform.storage import outbox, schema
from pisti_platform.tasks import Tasks
from pisti_platform.topics import topics_of
from tests.libs.platform.notes import announce, notes, read_notes
from tests.libs.platform.test_relay import Partitions

A, B = shard_of("a"), shard_of("b")
ALL = Age(2**60, 2**60)


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(moving, "PIECE_ROWS", 70)


@pytest.fixture
def use():
    """Gives a database an archive that has nothing at hand, as after a start."""
    with ExitStack() as opened:

        def use(database, place, **changes):
            archive = Archive(ArchiveSettings(**place.settings | changes), None)
            database.use_archive(opened.enter_context(closing(archive)))

        yield use


@pytest.fixture
async def database(open_database, logged):
    return await open_database("accounts")


async def publish(database, key, count):
    await database.write(announce, key, *map(str, range(count)))


async def move(database, age=ALL):
    return [one async for one in moving.move_out(database, [shelves.Events()], age)]


async def relay_all(database):
    heads = await database.read(outbox.heads)
    await database.write(outbox.advance_cursors, outbox.RELAY, "accounts", heads)


async def events(database):
    found = await database.read(lambda transaction: list(outbox.read_all(transaction, "accounts")))
    return sorted(found, key=lambda one: one.shard)


async def rows_left(database):
    count = select(func.count()).select_from(schema.outbox)
    return await database.read(lambda transaction: transaction.execute(count).scalar())


async def faults(database, *, is_full=False):
    return [fault async for fault in checks.faults(database, is_full=is_full)]


async def test_archived_events_are_read_as_before(either_url, open_database, either_place, use):
    database = await open_database("accounts", either_url)
    use(database, either_place)
    await publish(database, "a", 150)
    await publish(database, "b", 3)
    await relay_all(database)
    before = await events(database)

    await move(database)

    # A cluster keeps each shard's last event for the relay.
    assert await rows_left(database) == (2 if either_url else 0)
    use(database, either_place)
    assert await events(database) == before
    await publish(database, "a", 120)
    for passed in (0, 69, 70, 100, 149, 150, 200):
        batch = await database.read(outbox.read_after, "accounts", {A: passed}, [A])
        assert [one.position for one in batch] == list(range(passed + 1, 271))[:100]
    for event in before[::25]:
        assert (
            await database.read(outbox.read_one, "accounts", event.shard, event.position) == event
        )
    assert await database.read(outbox.read_one, "accounts", A, 0) is None
    assert await faults(database, is_full=True) == []


async def test_rows_come_back_as_they_were(either_url, open_database, folder, use):
    database = await open_database("accounts", either_url)
    use(database, folder)
    await publish(database, "a", 150)
    await relay_all(database)
    before = await events(database)
    await move(database)

    assert len([one async for one in moving.bring_back(database, [shelves.Events()])]) == 3

    assert (await rows_left(database), await events(database)) == (150, before)
    assert await database.read(outbox.trimmed) == {}


async def test_the_database_lets_go_of_no_other_event(either_url, open_database, folder, use):
    database = await open_database("accounts", either_url)
    use(database, folder)
    await publish(database, "a", 5)
    await relay_all(database)
    await move(database)
    await publish(database, "a", 1)

    for change in ("DELETE FROM outbox", "UPDATE outbox SET at_ms = 0"):
        with pytest.raises(DBAPIError, match="append-only"):
            await database.write(lambda transaction, sql: transaction.execute(text(sql)), change)


async def test_young_events_stay_and_a_small_piece_waits_for_more(database, folder, use):
    use(database, folder)
    await publish(database, "a", 75)
    now_ms = time.time_ns() // 10**6

    assert await move(database, Age(now_ms - 60_000, now_ms - 60_000)) == []
    assert [one.rows for one in await move(database, Age(now_ms + 60_000, 0))] == [70]
    assert [one.rows for one in await move(database)] == [5]


@pytest.mark.cluster
async def test_replicas_move_each_event_once_and_none_that_kafka_lacks(
    postgres_url, open_database, bucket, use
):
    replicas = [await open_database("accounts", postgres_url) for _ in range(3)]
    for replica in replicas:
        use(replica, bucket)
    await publish(replicas[0], "a", 400)
    await publish(replicas[0], "b", 10)
    await replicas[0].write(outbox.advance_cursors, outbox.RELAY, "accounts", {A: 351})
    before = await events(replicas[0])

    moved = await asyncio.gather(*map(move, replicas))

    assert sum(piece.rows for pieces in moved for piece in pieces) == 350
    assert len(bucket.names()) == 5
    assert await events(replicas[1]) == before


@pytest.mark.cluster
async def test_nothing_moves_beside_a_replica_of_an_earlier_release(
    postgres_url, open_database, folder, use
):
    database = await open_database("accounts", postgres_url)
    use(database, folder)
    await publish(database, "a", 5)
    await relay_all(database)
    # As those releases name their connections.
    old = await asyncpg.connect(
        postgres_url, server_settings={"application_name": "pisti_accounts"}
    )
    try:
        with pytest.raises(ArchiveFailed, match="earlier release still uses the accounts"):
            await move(database)
        assert await rows_left(database) == 5

        await old.execute("SET application_name = 'pisti_wallet'")
        assert [piece.rows for piece in await move(database)] == [4]
    finally:
        await old.close()


async def test_a_crash_before_the_commit_loses_nothing_and_leaves_no_orphan(database, folder, use):
    use(database, folder)
    await publish(database, "a", 5)
    database.is_read_only = True
    with pytest.raises(Unavailable):
        await move(database)
    assert (await rows_left(database), len(folder.names())) == (5, 1)

    database.is_read_only = False
    await move(database)

    assert (await rows_left(database), len(folder.names())) == (0, 1)


async def test_nothing_is_deleted_if_the_copy_reads_back_otherwise(
    database, folder, use, monkeypatch
):
    use(database, folder)
    await publish(database, "a", 5)
    put = database.archive.place.put
    monkeypatch.setattr(database.archive.place, "put", lambda name, whole: put(name, whole[:-1]))

    with pytest.raises(PieceLost, match="was changed"):
        await move(database)

    assert await rows_left(database) == 5


async def test_a_lost_or_changed_piece_is_named_and_never_read(database, either_place, use):
    use(database, either_place)
    await publish(database, "a", 150)
    await move(database)
    lost, changed, whole = either_place.names()
    kept = either_place.read(lost)
    either_place.store.delete(lost)
    either_place.flip_a_bit(changed)
    # A copy has another ETag.
    either_place.store.put(whole, either_place.read(whole))

    [first, second] = await faults(database)
    assert first.endswith(f"lacks {lost}")
    assert second.startswith(changed)
    for position in (1, 71):
        with pytest.raises(PieceLost) as refusal:
            await database.read(outbox.read_one, "accounts", A, position)
        assert either_place.settings["archive_url"] not in refusal.value.detail
    assert (await database.read(outbox.read_one, "accounts", A, 141)).position == 141

    either_place.store.put(lost, kept)
    assert (await database.read(outbox.read_one, "accounts", A, 1)).position == 1


async def test_nothing_moves_to_a_place_that_lacks_the_earlier_pieces(
    database, folder, use, tmp_path
):
    use(database, folder)
    await publish(database, "a", 5)
    await move(database)
    await publish(database, "a", 5)

    use(database, folder, archive_url=str(tmp_path / "not mounted"))
    with pytest.raises(PieceLost, match="nothing more is moved"):
        await move(database)

    assert not (tmp_path / "not mounted").exists()


async def test_the_loss_of_one_shard_does_not_stop_the_moves(database, folder, use):
    use(database, folder)
    for key in "ab":
        await publish(database, key, 150)
    await move(database)
    folder.store.delete(folder.names()[:3])
    await publish(database, "a", 5)

    assert [piece.rows for piece in await move(database)] == [5]


async def test_a_tools_write_holds_no_lock_while_it_waits_for_a_piece(database, folder, use):
    def first(transaction):
        try:
            return outbox.read_one(transaction, "accounts", A, 1).position
        except NotAtHand:
            ended.append(True)
            raise

    use(database, folder)
    await publish(database, "a", 1)
    await move(database)
    database.archive.is_patient, ended = True, []

    assert (await database.write(first), ended) == (1, [True])


@pytest.mark.parametrize(
    "damage", ["DELETE FROM outbox WHERE position = 2", "UPDATE outbox SET at_ms = 'x'"]
)
async def test_damaged_events_stay_and_hold_up_no_other_shard(database, folder, use, damage):
    def tamper(transaction):
        for sql in ("DROP TRIGGER outbox_no_delete", "DROP TRIGGER outbox_no_update", damage):
            transaction.execute(text(sql))

    use(database, folder)
    await publish(database, "a", 3)
    await database.write(tamper)
    await publish(database, "b", 3)

    assert [isinstance(one, Stuck) for one in await move(database)].count(True) == 1
    assert await database.read(outbox.trimmed) == {B: 3}


async def test_a_write_that_needs_a_piece_has_its_effect_once(database, folder, use):
    def note_first(transaction):
        transaction.execute(notes.insert().values(text="before"))
        announce(transaction, "b", "once")
        return outbox.read_one(transaction, "accounts", A, 1).position

    use(database, folder)
    await publish(database, "a", 1)
    await move(database)

    assert await database.write(note_first) == 1
    assert await database.read(read_notes) == ["before"]
    assert (await database.read(outbox.heads))[B] == 1


async def test_a_bucket_that_hangs_holds_up_only_those_who_need_it(
    database, bucket, use, s3_server
):
    use(database, bucket)
    await publish(database, "a", 5)
    await move(database)
    s3_server.pause()
    try:
        old = asyncio.gather(*(database.read(outbox.read_one, "accounts", A, 1) for _ in range(9)))
        await publish(database, "b", 1)
        assert (await database.read(outbox.read_one, "accounts", B, 1)).position == 1
        with deadlines.within(0.2), pytest.raises(Unavailable):
            await database.read(outbox.read_one, "accounts", A, 2)
        assert not old.done()
    finally:
        s3_server.resume()

    assert {one.position for one in await old} == {1}


async def test_a_bucket_that_refuses_says_why_and_nothing_is_deleted(
    database, bucket, use, tmp_path
):
    (wrong := tmp_path / "wrong").write_text("not the secret")
    await publish(database, "a", 5)

    for changes, reason in [
        ({"archive_secret_key_file": wrong}, "SignatureDoesNotMatch|privileges"),
        ({"archive_url": "s3://another"}, "NoSuchBucket"),
        ({"archive_endpoint": f"http://{LOOPBACK}:{free_port()}"}, "error sending request"),
    ]:
        use(database, bucket, **changes)
        with pytest.raises(ArchiveFailed, match=reason):
            await move(database)

    assert await rows_left(database) == 5


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"archive_url": "old"}, "PISTI_ARCHIVE_URL: give the folder's full path"),
        ({"archive_url": "gs://history"}, "PISTI_ARCHIVE_URL"),
        ({"archive_url": "s3://history/../x"}, "PISTI_ARCHIVE_URL"),
        ({"archive_url": __file__}, "is not a folder"),
        ({"archive_access_key_id": None}, "PISTI_ARCHIVE_ACCESS_KEY_ID"),
        ({"archive_secret_key_file": None}, "PISTI_ARCHIVE_SECRET_KEY_FILE"),
        ({"archive_secret_key_file": "/no/such/file"}, "cannot read"),
        ({"archive_ca_file": __file__}, "PISTI_ARCHIVE_CA_FILE"),
    ],
)
def test_a_wrong_setting_is_named(s3_server, changes, named):
    with pytest.raises(CannotStart, match=named):
        Archive(ArchiveSettings(**s3_server.settings("club") | changes), None)


async def test_an_emptied_kafka_gets_the_archived_events_and_a_lost_piece_stops_only_its_shard(
    database, folder, use
):
    use(database, folder)
    await publish(database, "a", 150)
    await publish(database, "b", 5)
    await relay_all(database)
    await move(database)
    await publish(database, "a", 10)
    [name] = folder.names(f"accounts/events/{B:02}")
    kept = folder.read(name)
    folder.store.delete(name)

    tasks, kafka = Tasks(), Partitions()
    relay = Relay(database, *topics_of("accounts"), "pisti.accounts", tasks)
    tasks.keep_running("relay", relay.run)
    relay.use(kafka)
    try:
        await kafka.until_it_has("a", list(range(1, 161)))
        assert B in (await database.read(outbox.survey))[1]
        folder.store.put(name, kept)
        await kafka.until_it_has("b", [1, 2, 3, 4, 5])
    finally:
        await tasks.cancel()


async def test_the_relay_passes_a_lost_piece_once_it_is_given_up(database, folder, use):
    use(database, folder)
    await publish(database, "a", 200)
    await relay_all(database)
    await move(database)
    await publish(database, "a", 10)
    _, lost, _ = [piece async for piece in checks.listed(database)]
    kept = folder.read(lost.name)
    folder.store.delete(lost.name)
    with pytest.raises(PieceLost, match=lost.name):
        await checks.require_events(database)

    tasks, kafka = Tasks(), Partitions()
    relay = Relay(database, *topics_of("accounts"), "pisti.accounts", tasks)
    tasks.keep_running("relay", relay.run)
    relay.use(kafka)
    try:
        await kafka.until_it_has("a", list(range(1, 71)))
        await mending.give_up(database, lost)
        await checks.require_events(database)
        await kafka.until_it_has("a", list(range(1, 211)))
        sent = list(map(Envelope.FromString, kafka.records[A]))
        assert [one.position for one in sent if one.type == "lost"] == list(range(71, 141))

        # It goes on from a Kafka whose last record only keeps a place.
        del kafka.records[A][100:]
        relay.use(kafka)
        await kafka.until_it_has("a", list(range(1, 211)))
    finally:
        await tasks.cancel()
    assert len(await faults(database)) == 1
    folder.store.put(lost.name, kept)
    assert (await faults(database), len(await events(database))) == ([], 210)
