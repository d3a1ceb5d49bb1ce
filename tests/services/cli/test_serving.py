"""`pisti up`, `serve` and `audit` tell an operator what is wrong, without a traceback."""

import socket
import sqlite3
from contextlib import closing

import pytest

from pisti_platform.storage.sqlite import database_file
from tests.support.processes import Deployment, pisti

pytestmark = pytest.mark.lengthy


def complaint(finished, status=2):
    assert finished.returncode == status, finished.stderr
    assert "Traceback" not in finished.stderr
    return finished.stderr


def test_up_names_a_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = complaint(pisti("up", "--port", port, "--data", tmp_path))

    assert f"cannot listen on 127.0.0.1:{port}: Address already in use" in said


def test_up_names_a_bad_setting(tmp_path):
    said = complaint(pisti("up", "--data", tmp_path, settings={"PISTI_PACE": "fast"}))

    assert "PISTI_PACE" in said


def test_up_names_a_database_file_that_is_none(tmp_path):
    database_file(tmp_path, "accounts").write_text("these are not the pages of a database" * 50)

    assert "accounts.sqlite3: file is not a database" in complaint(pisti("up", "--data", tmp_path))


@pytest.mark.parametrize(
    ("service", "settings", "named"),
    [
        ("kitchen", {}, "choose one of accounts"),
        ("table", {}, "PISTI_KAFKA_SERVERS"),
        ("table", {"PISTI_KAFKA_SERVERS": "127.0.0.1:1"}, "PISTI_DATABASE_URL"),
    ],
)
def test_serve_names_what_is_missing(service, settings, named):
    assert named in complaint(pisti("serve", service, settings=settings | {"PISTI_OPS_PORT": "0"}))


def test_audit_of_a_folder_without_data_fails_and_creates_nothing(tmp_path):
    assert "does not exist" in complaint(pisti("audit", "--data", tmp_path))
    assert list(tmp_path.iterdir()) == []


async def test_a_data_folder_serves_one_process_stops_cleanly_and_shows_damage(tmp_path):
    async with Deployment.one_process(tmp_path) as running:
        data = running.processes.data
        await (await (await running.guest()).practice()).post("leave")
        assert "another `pisti up`" in complaint(pisti("up", "--port", 0, "--data", data))
        async with running.http.get(f"{running.url}/metrics") as metrics:
            assert 'pisti_matches_ended_total{status="finished"} 1.0' in await metrics.text()
    said = [line for line in running.logs().splitlines() if "voice is off" not in line]
    assert said == [f"Pişti is ready at {running.url}"]

    with closing(sqlite3.connect(database_file(data, "table"))) as connection, connection:
        connection.execute("UPDATE matches SET winner = 1 - winner")
    audited = await running.audit()

    assert audited.returncode == 1
    assert "its projected score differs from its log" in audited.stdout
