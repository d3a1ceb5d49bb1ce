"""`pisti up` starts on a whole data folder, whatever crash it has seen, and on no other."""

import asyncio
import os
import shutil
import sqlite3
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from pisti_platform.storage.sqlite import SqliteDatabase
from pisti_wiring.installation import folder_check, folder_runs
from pisti_wiring.services import FIRST_SERVICES, SERVICES, stored_services
from tests.storage.folders import as_released, copy, pisti, refusal, start_and_stop
from tests.support.system import System

FILES = [f"{service}.sqlite3" for service in stored_services()]
FIRST_FILES = [f"{service}.sqlite3" for service in FIRST_SERVICES]
BEFORE_THE_INBOX = [service for service in SERVICES if service != "inbox"]


async def live_a_past(root):
    past = SimpleNamespace(other=root / "other", now=root / "now")
    for data in (past.other, past.now):
        system = System(data)
        await system.start()
        member = await system.sign_up()
        await system.settle()
        await system.stop()
        if data is past.other:
            await system.close()
    past.earlier = copy(data, "earlier")
    await system.start()
    past.before_bonus = copy(data, "before-bonus")
    # It changes the wallet's database alone, and no other service hears of it.
    await member.post("/v1/wallet/daily-bonus")
    await system.settle()
    past.crashed, past.token = copy(data, "crashed"), member.token
    await system.close()
    await system.stop()
    return past


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    # On a thread of its own, so as to leave the tests' event loop alone.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, live_a_past(tmp_path_factory.mktemp("past"))).result()


@pytest.fixture
def data(past, tmp_path):
    return shutil.copytree(past.now, tmp_path / "data")


@pytest.fixture
def crashed(past, tmp_path):
    return shutil.copytree(past.crashed, tmp_path / "data")


@pytest.fixture
def released(tmp_path):
    return as_released(tmp_path / "data")


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        *(("data", name) for name in (*FILES, "signing.key")),
        *(("released", name) for name in (*FIRST_FILES, "signing.key")),
    ],
)
async def test_a_part_that_is_missing_or_empty_is_named(request, folder, name):
    data = request.getfixturevalue(folder)
    (data / name).unlink()
    assert (await refusal(data)).startswith(f"{name} is missing")
    (data / name).touch()
    assert (await refusal(data)).startswith(f"{name} is empty")
    assert "pisti restore" in await refusal(data)


@pytest.mark.parametrize("name", [*FILES, "signing.key"])
async def test_a_part_of_another_installation_is_named(past, data, name):
    shutil.copy(past.other / name, data)
    assert (await refusal(data)).startswith(f"{name} is from another installation")


@pytest.mark.parametrize("name", FILES)
async def test_an_older_copy_of_one_database_is_named(past, data, name):
    shutil.copy(past.earlier / name, data)
    assert (await refusal(data)).startswith(f"{name} is older than the other databases")


@pytest.mark.parametrize("name", FILES[1:])
async def test_a_newer_copy_of_one_database_is_named(past, tmp_path, name):
    data = shutil.copytree(past.earlier, tmp_path / "data")
    shutil.copy(past.now / name, data)
    reason = await refusal(data)
    assert name in reason.partition(". Put back")[0]


async def test_a_database_from_a_copy_that_went_its_own_way_is_named(past, data, tmp_path):
    twin = shutil.copytree(past.earlier, tmp_path / "twin")
    for _ in range(2):
        await start_and_stop(twin)
    shutil.copy(twin / "wallet.sqlite3", data)
    assert (await refusal(data)).startswith("wallet.sqlite3 is from another installation, or")


async def test_the_loss_of_the_very_last_commit_is_noticed(past, crashed):
    shutil.copy(past.before_bonus / "wallet.sqlite3-wal", crashed)
    assert "wallet.sqlite3 is older than the other databases, or has lost" in await refusal(crashed)


@pytest.mark.parametrize("lost", [["-wal"], ["-wal", "-shm"]])
async def test_a_lost_wal_is_noticed_and_can_be_put_back(past, crashed, lost):
    for ending in lost:
        (crashed / f"wallet.sqlite3{ending}").unlink()
    assert (await refusal(crashed)).startswith("wallet.sqlite3")

    shutil.copy(past.crashed / "wallet.sqlite3-wal", crashed)
    assert await balance(crashed, past.token) > 10_000


@pytest.mark.parametrize("source", ["earlier", "other"])
async def test_the_wal_of_a_crash_does_not_hide_a_file_put_beside_it(past, crashed, source):
    shutil.copy(getattr(past, source) / "wallet.sqlite3", crashed)
    assert "wallet.sqlite3" in await refusal(crashed)


async def test_released_data_is_refused_if_a_consumer_is_ahead_of_its_source(released):
    with closing(sqlite3.connect(released / "table.sqlite3")) as table, table:
        table.execute("UPDATE outbox_heads SET position = position - 1 WHERE position > 0")
    assert (await refusal(released)).startswith("table.sqlite3 is older")


async def test_released_data_is_refused_if_it_has_lost_a_wal(released):
    with closing(sqlite3.connect(released / "chat.sqlite3")) as chat:
        chat.execute("CREATE TABLE written_last (word)")
        data = copy(released, "crashed")
    (data / "chat.sqlite3-wal").unlink()
    assert (await refusal(data)).startswith("chat.sqlite3-wal held commits")


async def test_migrating_released_data_does_not_forget_what_it_had(released):
    await pisti("migrate", "--data", released)
    (released / "wallet.sqlite3").unlink()
    assert (await refusal(released)).startswith("wallet.sqlite3 is missing")


async def test_a_key_that_is_given_replaces_the_folders(data):
    (data / "signing.key").unlink()
    await start_and_stop(data, signing_key="k" * 32)
    await pisti("audit", "--data", data)
    assert "PISTI_SIGNING_KEY is not set" in await refusal(data)


@pytest.mark.parametrize("inherited", [False, True])
async def test_a_service_that_a_release_adds_begins_empty_but_only_once(tmp_path, inherited):
    data = as_released(tmp_path / "data") if inherited else tmp_path / "data"
    await start_and_stop(data, services=BEFORE_THE_INBOX)
    assert "run `pisti migrate`" in await pisti("audit", "--data", data, status=2)

    await start_and_stop(data)

    await pisti("audit", "--data", data)
    (data / "inbox.sqlite3").unlink()
    assert (await refusal(data)).startswith("inbox.sqlite3 is missing")
    told = await pisti("backup", tmp_path / "saved.zip", "--data", data, status=2)
    assert "inbox.sqlite3 is missing" in told


async def test_a_backup_from_before_a_service_was_added_restores_whole(tmp_path):
    await start_and_stop(tmp_path / "old", services=BEFORE_THE_INBOX)
    await pisti("backup", tmp_path / "saved.zip", "--data", tmp_path / "old")

    await pisti("restore", tmp_path / "saved.zip", "--data", tmp_path / "new")

    await start_and_stop(tmp_path / "new")
    await pisti("audit", "--data", tmp_path / "new")


async def test_a_backup_that_has_lost_the_added_service_is_refused(data, tmp_path):
    await pisti("backup", tmp_path / "saved.zip", "--data", data)
    with (
        zipfile.ZipFile(tmp_path / "saved.zip") as whole,
        zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut,
    ):
        for name in set(whole.namelist()) - {"inbox.sqlite3", "SHA256SUMS"}:
            cut.writestr(name, whole.read(name))

    told = await pisti("restore", tmp_path / "cut.zip", "--data", tmp_path / "new", status=2)

    assert "inbox.sqlite3 is missing" in told


async def test_all_the_databases_from_before_a_service_was_added_may_be_put_back(tmp_path):
    await start_and_stop(data := tmp_path / "data", services=BEFORE_THE_INBOX)
    before = copy(data, "before")
    await start_and_stop(data)
    for name in FIRST_FILES:
        shutil.copy(before / name, data)
    assert "inbox.sqlite3" in await refusal(data)

    (data / "inbox.sqlite3").unlink()

    await start_and_stop(data)


@pytest.mark.parametrize("begin_with", [Path.mkdir, as_released], ids=["nothing", "released"])
async def test_no_crash_causes_a_refusal(tmp_path, monkeypatch, begin_with):
    data, crashes, one_at_a_time = tmp_path / "data", [], threading.Lock()
    begin_with(data)
    run, checkpoint = SqliteDatabase._run, folder_runs._checkpoint

    def crash():
        crashes.append(copy(data, f"crash-{len(crashes)}"))

    def run_and_crash(database, begin, unit, *rest):
        def before_commit(connection):
            result = unit(connection)
            crash()
            return result

        with one_at_a_time:
            if "IMMEDIATE" not in begin:
                return run(database, begin, unit, *rest)
            result = run(database, begin, before_commit, *rest)
            crash()
            return result

    def checkpoint_and_crash(file):
        # A copy that spanned a checkpoint would mix two moments, which no crash does.
        with one_at_a_time:
            is_whole = checkpoint(file)
            crash()
            return is_whole

    with monkeypatch.context() as patches:
        patches.setattr(SqliteDatabase, "_run", run_and_crash)
        patches.setattr(folder_runs, "_checkpoint", checkpoint_and_crash)
        system = System(data)
        system.random.seed("not that of the sample's ids")
        await system.start()
        await system.sign_up(username="yeni_gelen")
        await system.settle()
        await system.close()
        await system.stop()

    assert len(crashes) > 2 * len(FILES)
    for folder in crashes:
        assert folder_check.survey(folder, is_key_given=False, is_starting=True).mismatches == []
    for folder in crashes[2:12:4]:
        await start_and_stop(folder)


@pytest.mark.parametrize("marks", ["older", "torn", "missing"])
async def test_a_power_cut_may_spoil_the_file_of_marks(past, crashed, marks):
    file = crashed / "marks"
    if marks == "older":
        shutil.copy(past.earlier / "marks", crashed)
    elif marks == "torn":
        file.write_bytes(file.read_bytes().replace(b",2,", b",9,"))
    else:
        file.unlink()
    assert await balance(crashed, past.token) > 10_000


async def test_all_the_databases_of_an_earlier_moment_may_be_put_back(past, data):
    for name in FILES:
        shutil.copy(past.earlier / name, data)
    assert await balance(data, past.token) == 10_000


@pytest.mark.parametrize("command", ["audit", "rebuild", "migrate", "backup", "dead-letters"])
async def test_the_commands_name_the_same_part(past, data, tmp_path, command):
    more = {"backup": [tmp_path / "saved.zip"], "dead-letters": ["list"]}.get(command, [])
    arguments = (command, *more, "--data", data)

    shutil.copy(past.earlier / "wallet.sqlite3", data)
    told = await pisti(*arguments, status=1 if command == "audit" else 2)
    assert "wallet.sqlite3 is older" in told
    (data / "wallet.sqlite3").write_bytes(b"")
    assert "wallet.sqlite3 is empty" in await pisti(*arguments, status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


async def test_a_restored_backup_does_not_mix_with_the_folder_that_it_was_taken_of(data, tmp_path):
    await pisti("backup", tmp_path / "saved.zip", "--data", data)
    await pisti("restore", tmp_path / "saved.zip", "--data", tmp_path / "new")
    shutil.copy(data / "wallet.sqlite3", tmp_path / "new")
    assert (await refusal(tmp_path / "new")).startswith("wallet.sqlite3 is older")


async def test_a_restore_that_was_killed_is_no_new_installation(tmp_path):
    (tmp_path / f"{folder_check.RESTORING}abc").mkdir()
    assert "did not finish" in await refusal(tmp_path)


async def test_an_operator_with_no_backup_can_accept_a_loss_and_no_later_event_is_skipped(released):
    assert "Nothing is lost" in await pisti("accept-loss", "--data", released)
    (released / "accounts.sqlite3").unlink()

    assert "accounts.sqlite3 is missing" in await pisti("accept-loss", "--data", released, status=1)
    await refusal(released)
    await pisti("accept-loss", "--yes", "--data", released)

    system = System(released)
    await system.start()
    for _ in range(4):
        await system.guest()
    await system.settle()
    faults = await system.faults()
    await system.close()
    await system.stop()
    assert [fault for fault in faults if "no longer has" in fault] == []


async def balance(data, token):
    system = System(data)
    await system.start()
    try:
        return (await system.visitor(token).get("/v1/wallet"))["balance"]
    finally:
        await system.close()
        await system.stop()


async def test_a_read_only_folder_is_audited_as_it_lies(data, tmp_path, monkeypatch):
    # Root may write whatever the folder's mode, but this keeps SQLite from making a WAL.
    for name in FILES:
        (data / f"{name}-wal").symlink_to(tmp_path / "nowhere" / name)
    monkeypatch.setattr(os, "access", lambda path, mode: (path, mode) != (data, os.W_OK))

    assert "All agree." in await pisti("audit", "--data", data)
    refused = await pisti("backup", tmp_path / "backup.zip", "--data", data, status=2)
    assert f"must be able to write in {data}" in refused
