"""The audit goes on from its checkpoint, and gives the verdict that a full audit would."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from typing import NamedTuple

import pytest
from sqlalchemy import text

from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.auditing import event_index, slicing
from pisti_platform.inspection import Inspection
from pisti_platform.storage.sqlite import database_file
from pisti_table import audit as table_audit
from pisti_wallet.rebuild import PROJECTIONS
from pisti_wiring.audit import faults_of
from pisti_wiring.audit_run import AuditRun
from tests.servers import slow_on_postgres
from tests.support.history import SETTINGS, play_a_round
from tests.support.processes import pisti
from tests.support.tampering import tamper


class Report(NamedTuple):
    faults: list[str]
    summary: str
    checked: int
    unchanged: int


@pytest.fixture(autouse=True)
def small_slices(monkeypatch):
    monkeypatch.setattr(slicing, "SLICE_SIZE", 8)
    monkeypatch.setattr(event_index, "_EVENTS_A_BLOCK", 4)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "checkpoint"


@pytest.fixture
def audit(file):
    async def audit(system, *services, is_full=False, keep=True):
        everyone = system.databases
        with closing(await AuditRun.begin(everyone, file, is_full=is_full)) as run:
            work = run.workspace
            faults = [
                f for one in services or everyone async for f in faults_of(one, everyone, work)
            ]
            if keep:
                run.finish()
            return Report(faults, run.summary(), work.checked, work.unchanged)

    return audit


@pytest.fixture
def replayed(monkeypatch):
    """The length of each log that the audit replays."""
    lengths, replay = [], table_audit.steps_that_fold
    monkeypatch.setattr(
        table_audit, "steps_that_fold", lambda log: lengths.append(len(log)) or replay(log)
    )
    return lengths


async def with_history(system):
    system.players = [await system.sign_up() for _ in range(3)]
    await play_a_round(system, system.players)
    return system


@pytest.fixture
async def club(start_system):
    return await with_history(await start_system(**SETTINGS))


@slow_on_postgres
async def test_only_what_is_new_is_replayed(either_url, start_system, audit, replayed):
    club = await with_history(await start_system(postgres_url=either_url, **SETTINGS))
    first = await audit(club)
    assert (first.faults, len(replayed)) == ([], 3)
    assert first.summary == "Checked everything, as there was no checkpoint."

    again = await audit(club)
    assert (again.faults, len(replayed)) == ([], 3)
    assert again.summary.startswith("Went on from the checkpoint.")

    await play_a_round(club, club.players[:1])
    assert (await audit(club)).faults == []
    # The new match, and the one whose slice it joined.
    assert len(replayed) == 3 + 2
    assert (await audit(club, is_full=True)).faults == []
    assert len(replayed) == 5 + 4


def copy_of(system, service):
    with closing(sqlite3.connect(database_file(system.data, service))) as stored:
        stored.backup(copy := sqlite3.connect(":memory:"))
    return closing(copy)


def put_back(system, service, copy):
    with closing(sqlite3.connect(database_file(system.data, service))) as stored:
        copy.backup(stored)


async def verdicts_after(club, audit, service, edit):
    """Of an audit that goes on, and of a full one. The edit is undone."""
    with copy_of(club, service) as before:
        try:
            tamper(club, service, edit)
            continued = await audit(club, service, keep=False)
            return continued.faults, [fault async for fault in faults_of(service, club.databases)]
        finally:
            put_back(club, service, before)


EDITS = [
    ("table", "UPDATE matches SET total_0 = total_0 + 1"),
    ("table", "UPDATE outbox SET payload = x'' WHERE type LIKE '%TableClosed'"),
    ("wallet", "UPDATE entries SET note = 'x' WHERE kind = 'welcome'"),
    ("wallet", "DELETE FROM holds"),
    ("accounts", "UPDATE accounts SET xp = xp + 1"),
    ("accounts", "UPDATE cursors SET source = 'nobody' WHERE source = 'wallet'"),
    ("league", "UPDATE history SET sp_after = sp_after + 1"),
    ("league", "DELETE FROM journal WHERE position = 2"),
    ("matchmaking", "INSERT INTO ratings VALUES ('nobody', 2, 1.5)"),
    ("chat", "UPDATE seatings SET hand_number = 99"),
    ("integrity", "DELETE FROM seats"),
    ("integrity", "UPDATE seals SET packed = x'00'"),
    ("integrity", "UPDATE figures SET value = value + 1"),
]


async def test_an_edit_of_what_the_checkpoint_has_passed_is_found(club, audit):
    assert (await audit(club)).faults == []
    for service, edit in EDITS:
        continued, full = await verdicts_after(club, audit, service, edit)
        assert continued, edit
        assert sorted(continued) == sorted(full), edit


@pytest.mark.slow
async def test_no_loss_of_a_row_is_found_only_by_a_full_audit(club, audit):
    assert (await audit(club)).faults == []
    found = 0
    for service in club.databases:
        for (table,) in tamper(
            club, service, "SELECT name FROM sqlite_master WHERE type = 'table'"
        ):
            if table != "runs" and tamper(club, service, f"SELECT 1 FROM {table} LIMIT 1"):
                first = tamper(club, service, f"PRAGMA table_info({table})")[0][1]
                edit = f"DELETE FROM {table} WHERE {first} = (SELECT min({first}) FROM {table})"
                continued, full = await verdicts_after(club, audit, service, edit)
                assert bool(continued) == bool(full), (service, table)
                found += bool(full)
    assert found > 30


async def test_a_fault_is_reported_until_it_is_mended(club, audit):
    await audit(club, "wallet")
    tamper(club, "wallet", "UPDATE purses SET balance = balance + 1")
    faults = (await audit(club, "wallet")).faults
    assert len(faults) == 3
    assert (await audit(club, "wallet")).faults == faults

    await PROJECTIONS["balances"](
        Inspection(club.databases["wallet"], club.databases), lambda *_: 0
    )
    assert (await audit(club, "wallet")).faults == []
    assert (await audit(club, "wallet")).checked == 0


async def test_a_late_event_about_an_old_match_is_checked_once_it_is_heard(club, audit):
    everyone = club.databases
    oldest = min(
        [one async for one in Inspection(everyone["table"], everyone).published(TableClosed)],
        key=lambda closed: closed.spec.table_id,
    )
    voided = MatchVoided(spec=oldest.spec, outcome=oldest.outcome)
    await audit(club, "wallet", "accounts", "league")
    everyone["wallet"].writes_may_pass.clear()
    await everyone["integrity"].write(lambda work: work.emit(oldest.spec.table_id, voided))
    await club.settle()
    assert (await audit(club, "wallet", "accounts", "league")).faults == []

    # As if the wallet had heard it, and done nothing.
    for shard, head in tamper(club, "integrity", "SELECT shard, position FROM outbox_heads"):
        tamper(
            club, "wallet", "REPLACE INTO cursors VALUES ('wallet', 'integrity', ?, ?)", shard, head
        )
    assert (await audit(club, "wallet")).faults == [
        f"table {oldest.spec.table_id} was voided, but its stakes did not go back"
    ]
    everyone["wallet"].writes_may_pass.set()


async def test_a_checkpoint_from_after_the_backup_is_not_trusted(club, audit, tmp_path):
    await club.stop()
    shutil.copytree(club.data, tmp_path / "backup")
    await club.start()
    await play_a_round(club, club.players[:1])
    await audit(club)
    await club.stop()
    shutil.rmtree(club.data)
    shutil.copytree(tmp_path / "backup", club.data)
    await club.start()

    report = await audit(club)

    assert (report.faults, report.unchanged) == ([], 0)
    assert report.summary.endswith("are not those that the checkpoint had passed.")


async def test_a_checkpoint_that_is_damaged_or_of_other_code_is_replaced(
    system, audit, file, monkeypatch
):
    await system.sign_up()
    await audit(system, "wallet")
    whole = file.read_bytes()
    flipped = whole[:-40] + bytes([whole[-40] ^ 1]) + whole[-39:]
    for damaged in (b"", whole[:30], whole[:-1], flipped):
        file.write_bytes(damaged)
        assert (await audit(system, "wallet")).summary.endswith("the checkpoint is damaged.")
    assert (await audit(system, "wallet")).checked == 0

    monkeypatch.setattr("pisti_wiring.audit_run._release", lambda: "a later one")
    assert (await audit(system, "wallet")).summary.endswith("made by another release.")


async def test_a_check_that_could_not_finish_begins_afresh(club, audit):
    await audit(club, "accounts")
    await play_a_round(club, club.players[:1])
    rename = "ALTER TABLE {} RENAME TO {}"
    await club.databases["accounts"].write(lambda t: t.execute(text(rename.format("reports", "x"))))
    [fault] = (await audit(club, "accounts")).faults
    assert fault.startswith("cannot be read")

    await club.databases["accounts"].write(lambda t: t.execute(text(rename.format("x", "reports"))))
    assert (await audit(club, "accounts")).faults == []


@pytest.mark.slow
async def test_audits_go_on_from_each_other_while_matches_are_played(club, audit):
    async def play():
        for player in club.players * 3:
            await player.queue(lounge="kahvehane")
            while not await player.seated_at():
                club.clock.jump(0.5)
            await player.send_seed()
            await player.post("leave")
            club.clock.jump(1)

    playing = asyncio.create_task(play())
    while not playing.done():
        assert (await audit(club)).faults == []
    await playing
    await club.settle()
    assert (await audit(club)).faults == []


@pytest.mark.slow
async def test_the_command_keeps_its_checkpoint_and_writes_over_no_other_file(club, tmp_path):
    async def run(*flags):
        return await asyncio.to_thread(pisti, "audit", "--data", club.data, *flags)

    assert "there was no checkpoint" in (await run()).stdout
    assert (club.data / "audit-checkpoint").stat().st_mode & 0o777 == 0o600
    assert "Went on from the checkpoint" in (await run()).stdout
    assert "as --full was given" in (await run("--full")).stdout

    (notes := tmp_path / "notes").write_text("mine")
    refused = await run("--checkpoint", notes)
    assert (refused.returncode, notes.read_text()) == (2, "mine")
    unwritten = await run("--checkpoint", notes / "below")
    assert (unwritten.returncode, "was not written" in unwritten.stderr) == (0, True)

    tamper(club, "table", "DELETE FROM matches")
    assert (await run()).returncode == 1
