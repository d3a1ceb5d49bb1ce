"""The systemd units. No systemd runs them here: it checks them, and the test runs their lines."""

import os
import shlex
import subprocess
import zipfile

import pytest
from dotenv import dotenv_values

from tests.deploy.one_server.shipped import FOLDER, moved, program
from tests.support.processes import PISTI, environment

SERVICES = ("pisti.service", "pisti-backup.service")
INSTALLED = {"/opt/pisti/bin/pisti": PISTI}


def analyze(*arguments):
    command = [program("systemd-analyze", "systemd"), *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    for name in SERVICES:
        (tmp_path / name).write_text(moved(name, INSTALLED))
    (tmp_path / "pisti-backup.timer").write_text(moved("pisti-backup.timer", {}))

    verified = analyze("verify", *tmp_path.iterdir())

    complaints = [line for line in verified.stderr.splitlines() if "pisti" in line]
    assert (verified.returncode, complaints) == (0, [])


@pytest.mark.parametrize("name", SERVICES)
def test_systemd_rates_a_service_as_well_confined(name):
    rated = analyze("security", "--offline=true", "--threshold=25", FOLDER / name)
    assert rated.returncode == 0, rated.stdout


def test_what_pisti_stores_is_where_the_service_may_write():
    assert dotenv_values(FOLDER / "pisti.env")["PISTI_DATA"].startswith("/var/lib/pisti/")
    assert all("\nStateDirectory=pisti" in moved(name, {}) for name in SERVICES)


async def test_a_nights_backup_deletes_old_ones_only_if_it_works(system, tmp_path):
    (backups := tmp_path / "backups").mkdir()
    for name in ("pisti-old.zip", "by-hand.zip"):
        (backups / name).touch()
        os.utime(backups / name, (0, 0))
    unit = moved("pisti-backup.service", INSTALLED | {"/var/lib/pisti-backups": backups})
    commands = [
        shlex.split(line.removeprefix("ExecStart=").replace("$$", "$").replace("%%", "%"))
        for line in unit.splitlines()
        if line.startswith("ExecStart=")
    ]

    def works(data):
        settings = environment({"PISTI_DATA": str(data)})
        return all(subprocess.run(one, env=settings).returncode == 0 for one in commands)

    assert not works(tmp_path / "nowhere")
    assert (backups / "pisti-old.zip").exists()
    assert works(system.data)
    by_hand, new = sorted(backups.iterdir())
    assert by_hand.name == "by-hand.zip"
    assert "signing.key" in zipfile.ZipFile(new).namelist()
