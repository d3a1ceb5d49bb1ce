"""Pieces that the archive has lost, or that were copied to another place."""

import shutil

from tests.archive.test_matches import environment, history, move_all, where
from tests.servers import slow_on_postgres
from tests.services.cli.test_storage import pisti
from tests.services.integrity.office import abandoned_practice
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
