"""Finished matches in the archive, as players, staff and operators see them."""

import asyncio
import shutil
import time

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import DBAPIError

from deploy.ports import LOOPBACK, free_port
from pisti_cli.doctor import archive as doctor
from pisti_integrity.figures.store import CONSUMER
from pisti_integrity.schema import seals
from pisti_platform.archive.archiver import Archiver
from pisti_platform.archive.values import is_pointer
from pisti_platform.calendar import DAY_MS
from pisti_platform.settings import CannotStart
from pisti_platform.storage import outbox, schema
from pisti_table.log.sealer import Sealer
from pisti_table.schema import sealed_logs
from pisti_wiring.archiving import shelves_of
from tests.servers import slow_on_postgres
from tests.services.cli.invocation import PISTI
from tests.services.cli.test_storage import pisti
from tests.services.integrity.office import abandoned_practice, first_admin, forfeited_match
from tests.support.players import until
from tests.support.tampering import tamper


@pytest.fixture
def environment(monkeypatch):
    """Gives the commands settings."""

    def set_all(settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"PISTI_{name.upper()}", str(value))

    return set_all


async def void_table(system):
    """Its log has no MatchSealed."""
    people = await system.table(dealt=False)
    await people[0].post("leave")
    await system.advance(31)
    assert (await people[0].state())["status"] == "void"
    return people[0]


async def history(system):
    """Gives a way to read a staked match and a void table by every route."""
    agent = await first_admin(system)
    path, (player, _) = await forfeited_match(system)
    share = await player.post("share")
    stranded = await void_table(system)

    async def read():
        return [
            await player.get("record"),
            (await player.state())["result"],
            (await stranded.state())["status"],
            (await system.visitor().get(f"/v1/shared/{share['share_id']}"))["record"],
            (await agent.get(path))["findings"],
            await agent.get(f"{path}/view?position=40&seat=1"),
            (await agent.get(f"/v1/staff/matches/{stranded.table_id}"))["timeline"],
        ]

    return player, read


async def move_all(system):
    """A round of each service's own work. Events carry the real date, and the rest the clock's."""
    age_ms = min(0, system.clock.now_ms() - time.time_ns() // 10**6) - DAY_MS
    for service, database in system.databases.items():
        if system.postgres_url:
            heads = await database.read(outbox.heads)
            await database.write(outbox.advance_cursors, outbox.RELAY, service, heads)
        await Archiver(database, shelves_of(service), system.clock, age_ms).round()


async def column(system, service, column):
    read = system.databases[service].read
    return await read(lambda transaction: transaction.execute(select(column)).scalars().all())


async def events_left(system):
    count = func.count(schema.outbox.c.shard)
    return sum([(await column(system, service, count))[0] for service in system.databases])


def where(system, environment):
    if system.postgres_url:
        environment({"database_url": system.postgres_url})
        return ()
    return "--data", system.data


@slow_on_postgres
async def test_every_reader_gives_the_same_from_a_bucket(
    either_url, bucket, start_system, environment
):
    system = await start_system(postgres_url=either_url, **bucket.settings)
    environment(bucket.settings)
    data = where(system, environment)
    player, read = await history(system)
    before = await read()
    feed = await pisti("events", *data)

    await move_all(system)

    assert all(map(is_pointer, await column(system, "integrity", seals.c.packed)))
    assert any(map(is_pointer, await column(system, "table", sealed_logs.c.packed)))
    assert await pisti("events", *data) == feed
    await system.restart()
    assert await read() == before
    await player.post("/v1/disputes", table_id=player.table_id, text="Eski bir maç")
    await pisti("rebuild", *data)
    await pisti("audit", *data)
    for edit in ("packed = substr(packed, 1, 5)", "sealed_at_ms = 0", "packed = NULL"):
        with pytest.raises(DBAPIError, match="append-only"):
            await system.databases["table"].write(
                lambda transaction, sql: transaction.execute(text(sql)),
                f"UPDATE sealed_logs SET {edit}",
            )


async def test_a_backup_is_whole_without_the_archive(start_system, folder, tmp_path):
    system = await start_system(**folder.settings)
    _, read = await history(system)
    before = await read()
    await move_all(system)
    assert await events_left(system) == 0

    await pisti("backup", tmp_path / "whole.zip", "--data", system.data)
    await pisti("backup", tmp_path / "thin.zip", "--data", system.data, "--without-archive")
    await pisti("restore", tmp_path / "thin.zip", "--data", tmp_path / "thin")
    await pisti("audit", "--data", tmp_path / "thin")

    shutil.rmtree(folder.settings["archive_url"])
    assert "lacks" in await pisti("audit", "--data", tmp_path / "thin", status=1)
    assert "lacks" in await pisti("archive", "verify", "--data", system.data, status=1)
    refusal = await pisti("backup", tmp_path / "no.zip", "--data", system.data, status=2)
    assert "lacks" in refusal
    assert not (tmp_path / "no.zip").exists()
    await system.stop()
    await pisti("restore", tmp_path / "whole.zip", "--data", tmp_path / "whole")
    system.data = tmp_path / "whole"
    await system.restart(archive_url=None)
    assert await read() == before
    assert await system.faults() == []


@pytest.mark.slow
async def test_with_the_bucket_away_only_archived_matches_are_refused(
    start_system, bucket, s3_server
):
    system = await start_system(**bucket.settings)
    old = await abandoned_practice(system)
    await system.advance(31)
    await move_all(system)
    failures = system.metric("pisti_archive_failures_total", reason="away")

    await system.restart(archive_endpoint=f"http://{LOOPBACK}:{free_port()}")

    assert (await old.call("GET", "record")).status == 503
    assert await (await abandoned_practice(system)).get("record")
    assert system.metric("pisti_archive_failures_total", reason="away") > failures
    with pytest.raises(CannotStart, match=r"PISTI_ARCHIVE_URL is not set, but .* s3://"):
        await system.restart(archive_url=None)
    await system.restart(**bucket.settings)
    assert await old.get("record")


@pytest.mark.slow
async def test_a_case_has_the_other_copy_of_a_log_if_the_archive_loses_one(start_system, folder):
    system = await start_system(**folder.settings)
    agent = await first_admin(system)
    path, _ = await forfeited_match(system)
    view = await agent.get(f"{path}/view?position=40&seat=1")
    await move_all(system)

    for copy in ("integrity/seals", "table/events"):
        kept = {name: folder.read(name) for name in folder.names(copy)}
        folder.store.delete(list(kept))
        await system.restart()

        assert await agent.get(f"{path}/view?position=40&seat=1") == view
        assert any("lacks" in fault for fault in await system.faults())
        for name, content in kept.items():
            folder.store.put(name, content)


async def test_a_start_needs_nothing_from_the_archive(start_system, folder):
    system = await start_system(**folder.settings)
    await abandoned_practice(system)
    await system.advance(31)
    await move_all(system)
    fetched = system.metric("pisti_archive_pieces_fetched_total")

    await system.restart()
    await until(lambda: asyncio.sleep(0, system.runtime.bus.is_idle))

    assert system.metric("pisti_archive_pieces_fetched_total") == fetched


async def test_a_consumer_that_begins_at_the_first_event_reads_the_archive(start_system, folder):
    async def figures():
        return tamper(system, "integrity", "SELECT * FROM figures ORDER BY 1, 2, 3")

    async def are_counted():
        return await figures() == before

    system = await start_system(**folder.settings)
    await forfeited_match(system)
    await system.advance(31)
    before = await figures()
    await move_all(system)
    await system.stop()
    for table in ("figures", "figure_visits", "figure_plays", "figure_waits"):
        tamper(system, "integrity", f"DELETE FROM {table}")
    tamper(system, "integrity", "DELETE FROM cursors WHERE reader = ?", CONSUMER)

    await system.start()

    assert before
    await until(are_counted)


async def test_a_match_that_a_false_mark_kept_unsealed_is_found_in_the_archive(
    start_system, folder, monkeypatch
):
    async def is_sealed():
        await system.advance(31)
        return await column(system, "table", sealed_logs.c.table_id) == [player.table_id]

    system = await start_system(**folder.settings)
    with monkeypatch.context() as patch:
        patch.setattr(Sealer, "write", lambda *_: asyncio.sleep(0))
        player = await abandoned_practice(system)
        tamper(system, "table", "INSERT INTO seals VALUES (?)", player.table_id)
        await system.advance(31)
        await move_all(system)
    assert await events_left(system) == 0

    await pisti("rebuild", "--data", system.data)

    await until(is_sealed)
    assert await system.faults() == []


async def test_a_seal_of_an_earlier_release_moves_when_its_match_is_old(start_system, folder):
    system = await start_system(**folder.settings)
    await abandoned_practice(system)
    tamper(system, "integrity", "UPDATE seals SET ended_at_ms = NULL")
    archiver = Archiver(
        system.databases["integrity"], shelves_of("integrity"), system.clock, DAY_MS
    )

    for days, is_moved in ((0, False), (1.5, False), (1, True)):
        system.clock.step(days * 86_400)
        await archiver.round()
        assert list(map(is_pointer, await column(system, "integrity", seals.c.packed))) == [
            is_moved
        ]


async def test_the_server_moves_by_itself_and_the_commands_count_and_bring_back(
    start_system, tmp_path, environment
):
    async def has_moved():
        await system.advance(1)
        return is_pointer(*await column(system, "integrity", seals.c.packed))

    inside = {"archive_url": str(tmp_path / "data-0/archive"), "archive_after_days": 0}
    system = await start_system(**inside)
    player = await abandoned_practice(system)
    record = await player.get("record")
    assert "Nothing" in await pisti("archive", "status", "--data", system.data)
    assert "PISTI_ARCHIVE_URL" in await pisti("archive", "move", "--data", system.data, status=2)

    await system.advance(60)
    await until(has_moved)
    await system.stop()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PISTI_ARCHIVE_URL", inside["archive_url"])
        await pisti("archive", "move", "--older-than", 0, "--data", system.data)
    system.data = system.data.rename(tmp_path / "moved")

    assert "integrity seals: 1 row in" in await pisti("archive", "status", "--data", system.data)
    await pisti("archive", "verify", "--data", system.data)
    await pisti("archive", "bring-back", "--data", system.data)
    shutil.rmtree(system.data / "archive")
    await system.restart(archive_url=None)
    assert await player.get("record") == record
    assert await system.faults() == []


@pytest.mark.cluster
@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--without-archive",)])
async def test_archived_history_moves_into_a_cluster_and_out_again(
    postgres_url, bucket, start_system, environment, tmp_path, flags
):
    system = await start_system(**bucket.settings)
    environment(bucket.settings)
    _, read = await history(system)
    before = await read()
    await move_all(system)
    await system.stop()
    await pisti("backup", tmp_path / "in.zip", "--data", system.data, *flags)

    environment({"database_url": postgres_url})
    await pisti("restore", tmp_path / "in.zip")
    assert "in use" in await pisti("restore", tmp_path / "in.zip", status=2)
    await pisti("archive", "move", "--older-than", 0)
    await pisti("audit")
    await pisti("backup", tmp_path / "out.zip")
    await pisti("restore", tmp_path / "out.zip", "--data", tmp_path / "out")

    shutil.copy(system.data / "signing.key", tmp_path / "out")
    system.data = tmp_path / "out"
    await system.restart(archive_url=None, signing_key_file=system.data / "signing.key")
    assert await read() == before


@pytest.mark.slow
async def test_a_move_that_is_killed_again_and_again_loses_nothing(system, folder, environment):
    for _ in range(4):
        await forfeited_match(system)
    await system.advance(31)
    await system.stop()
    environment(folder.settings)
    feed = await pisti("events", "--data", system.data)
    move = ("archive", "move", "--older-than", "0", "--data", system.data)

    for more in (1, 2, 5, 9):
        enough = len(folder.names()) + more
        process = await asyncio.create_subprocess_exec(*PISTI, *move)
        while process.returncode is None and len(folder.names()) < enough:  # noqa: ASYNC110
            await asyncio.sleep(0.002)
        process.kill()
        await process.wait()
        assert await pisti("events", "--data", system.data) == feed

    await pisti(*move)
    assert await pisti("events", "--data", system.data) == feed
    await pisti("audit", "--data", system.data)


async def test_the_doctor_tries_the_archive(system, bucket, environment):
    async def finding():
        [one] = [one async for one in doctor.check(system.data)]
        return one.status, one.text

    assert (await finding())[0] == "skipped"
    environment(bucket.settings)
    assert (await finding())[0] == "ok"
    await system.sign_up()
    await pisti("archive", "move", "--older-than", 0, "--data", system.data)

    for changes, told in [
        ({"archive_url": "s3://history/another"}, "lacks accounts/events/"),
        ({"archive_endpoint": f"http://{LOOPBACK}:{free_port()}"}, "error sending request"),
        ({"archive_url": ""}, "PISTI_ARCHIVE_URL is not set"),
    ]:
        environment(changes)
        status, text = await finding()
        assert (status, told in text) == ("problem", True), text


async def test_an_audit_that_goes_on_finds_a_piece_gone_from_the_list(
    folder, start_system, environment
):
    system = await start_system(**folder.settings)
    environment(folder.settings)
    await forfeited_match(system)
    await system.settle()
    await move_all(system)
    audit = "audit", "--data", system.data
    await pisti(*audit)
    assert "Went on from the checkpoint" in await pisti(*audit)

    tamper(system, "integrity", "DELETE FROM archive_pieces WHERE kind = 'seals'")

    assert "is not kept as it was published" in await pisti(*audit, status=1)
