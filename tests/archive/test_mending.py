"""Pieces that the archive has lost, or that were copied to another place."""

import shutil

import pytest

from pisti_integrity.collusion.examiner import LEASE_MS
from pisti_platform.bus import kafka_topics
from pisti_platform.settings import CannotStart
from pisti_wiring.installation.republishing import republish
from tests.archive.test_matches import environment, history, move_all, where
from tests.servers import slow_on_postgres
from tests.services.cli.test_storage import pisti
from tests.services.integrity.collusion import test_examiner as collusion
from tests.services.integrity.office import abandoned_practice
from tests.services.table import test_practice as practice
from tests.support.tampering import tamper

__all__ = ["environment"]


@slow_on_postgres
async def test_a_backup_gives_back_every_piece_byte_for_byte(
    either_url, start_system, folder, environment, tmp_path
):
    system = await start_system(postgres_url=either_url, **folder.settings)
    data = where(system, environment)
    await pisti("backup", tmp_path / "early.zip", *data)
    await history(system)
    await move_all(system)
    await pisti("backup", tmp_path / "whole.zip", *data)
    kept = {name: folder.read(name) for name in folder.names()}
    changed, *lost = kept
    folder.flip_a_bit(changed)
    folder.store.delete(lost)

    told = await pisti("archive", "mend", tmp_path / "early.zip", *data, status=1)
    assert "Lost: table/logs/" in told
    assert folder.names("table") == []
    await pisti("archive", "mend", tmp_path / "whole.zip", *data)

    assert {name: folder.read(name) for name in folder.names()} == kept
    assert await system.faults() == []


async def test_lost_seals_are_rebuilt_and_a_copied_archive_is_noted(
    start_system, folder, environment, tmp_path
):
    system = await start_system(**folder.settings)
    await abandoned_practice(system)
    await move_all(system)
    await system.stop()
    data = "--data", system.data
    folder.store.delete(folder.names("integrity/seals"))
    assert "Still lost: 1." in await pisti("archive", "mend", *data, status=1)
    await pisti("rebuild", *data)

    environment({"archive_url": shutil.move(folder.settings["archive_url"], tmp_path / "new")})
    await pisti("archive", "mend", *data)

    environment({"archive_url": ""})
    await pisti("audit", *data)
    await pisti("backup", tmp_path / "whole.zip", *data)


async def test_a_lost_piece_does_not_hide_the_faults_that_other_checks_find(start_system, folder):
    system = await start_system(**folder.settings)
    await abandoned_practice(system)
    await system.advance(31)
    await move_all(system)
    await system.stop()
    folder.store.delete(folder.names("table/events"))
    tamper(system, "table", "INSERT INTO voids VALUES ('nowhere')")

    told = await pisti("audit", "--data", system.data, status=1)

    assert "logs cannot be checked" in told
    assert "table nowhere is marked as voided" in told


@pytest.mark.cluster
async def test_kafka_is_not_emptied_while_it_may_hold_the_last_copy_of_a_piece(
    postgres_url, start_system, folder, environment, monkeypatch
):
    emptied = []

    async def empty(_, topics):
        emptied.extend(topics)

    monkeypatch.setattr(kafka_topics, "empty", empty)
    environment({"kafka_servers": "127.0.0.1:1"})
    system = await start_system(postgres_url=postgres_url, **folder.settings)
    where(system, environment)
    await history(system)
    await move_all(system)
    lost = folder.names("wallet/events")[0]
    folder.store.delete(lost)

    with pytest.raises(CannotStart, match=f"{lost}.*pisti archive mend"):
        await republish()
    assert emptied == []

    assert "They are given up" in await pisti("archive", "mend", "--give-up", status=1)
    await republish()
    assert "pisti.table" in emptied


async def test_a_pair_is_not_judged_while_the_archive_lacks_its_seals(start_system, folder):
    system = await start_system(rating_window=100, **folder.settings)
    people = [await system.sign_up() for _ in range(2)]
    for _ in range(3):
        await collusion.forfeit(system, people)
    await move_all(system)
    [name] = folder.names("integrity/seals")
    kept = folder.read(name)
    folder.store.delete(name)

    await collusion.examine(system)
    assert await collusion.readings(system) == {}

    folder.store.put(name, kept)
    await system.restart(down_seconds=LEASE_MS / 1000)
    await collusion.examine(system)
    assert len(await collusion.readings(system)) == 6


async def test_a_finished_practice_that_the_archive_has_lost_keeps_no_other_from_expiring(
    start_system, folder
):
    system = await start_system(**folder.settings)
    finished, _ = await practice.at_own_turn(system)
    await system.advance(31)
    await finished.play_on()
    waiting, _ = await practice.at_own_turn(system)
    await system.advance(31)
    await move_all(system)
    folder.store.delete(folder.names("table/events"))

    await practice.pass_days(system, 7)

    assert await waiting.seated_at() is None


async def test_a_command_takes_the_archive_from_a_file_of_settings(
    system, folder, tmp_path, environment
):
    # So that the test's end takes back what the command sets.
    environment({"data": "", "archive_url": ""})
    await abandoned_practice(system)
    settings = tmp_path / "pisti.env"
    settings.write_text(
        f'PISTI_DATA={system.data}\nPISTI_ARCHIVE_URL="{folder.settings["archive_url"]}"\n'
    )

    await pisti("--env-file", settings, "archive", "move", "--older-than", "0")

    assert folder.names("table/events")
    assert "cannot read" in await pisti("--env-file", tmp_path / "none", "audit", status=2)
