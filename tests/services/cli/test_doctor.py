import asyncio
import json
import shutil
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from deploy.ports import free_port
from pisti_cli.doctor import env_files, keys, network, settings, storage
from pisti_cli.doctor.examination import examine
from pisti_platform.settings import CannotStart
from tests.services.cli.invocation import pisti
from tests.services.integrity.office import first_admin


@pytest.fixture
def given(monkeypatch):
    def set_all(**values):
        for name, value in values.items():
            monkeypatch.setenv(f"PISTI_{name.upper()}", str(value))

    set_all(port=0)
    return set_all


@pytest.fixture
async def folder(system):
    """That of a club that has stopped."""
    await first_admin(system)
    await system.sign_up()
    await system.stop()
    return system.data


async def found(check):
    return "\n".join([" ".join(finding) async for finding in check])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


async def test_a_sound_installation_passes_and_is_left_as_it_was(folder, tmp_path):
    (file := tmp_path / "pisti.env").write_text(
        f"PISTI_DATA={folder}\nPISTI_PORT=0\nPISTI_GUEST=off"
    )
    before = contents(folder)

    status, output, errors = await asyncio.to_thread(pisti, "doctor", "--env-file", file)

    assert (status, errors) == (0, "")
    assert "ok       data      The databases are whole" in output
    assert "Did you mean PISTI_GUESTS?" in output
    assert contents(folder) == before


def test_one_run_names_every_services_fault_and_no_secret(tmp_path):
    faults = {
        "PISTI_TERMS_FOLDER": str(tmp_path),
        "PISTI_PUSH_KEY_FILE": str(tmp_path / "none"),
        "PISTI_SIGNING_KEY": "gizli-anahtar",
        "PISTI_TURN_URLS": "turn:127.0.0.1",
    }
    data = tmp_path / "new"

    status, output, _ = pisti("doctor", "--data", data, "--port", 0, "--json", **faults)

    report = json.loads(output)
    problems = [one["text"] for one in report["findings"] if one["status"] == "problem"]
    assert (status, report["problems"]) == (1, 4)
    assert all(name in " ".join(problems) for name in faults)
    assert "gizli" not in output
    assert not data.exists()


async def test_bad_values_are_each_told_once_and_the_other_checks_go_on(given, tmp_path):
    given(log_level="loud", welcome_chips=-1)

    report = await examine(tmp_path)

    named = [finding.text.partition(":")[0] for finding in report["settings"]]
    assert named == ["PISTI_LOG_LEVEL", "PISTI_WELCOME_CHIPS"]
    assert report["ports"][0].status == "skipped"
    assert "is free" in report["disk"][0].text


async def test_mail_a_provider_and_janus_that_are_down_are_problems(given, tmp_path):
    closed = f"http://127.0.0.1:{(port := free_port())}"
    given(smtp_host="127.0.0.1", smtp_port=port, smtp_from="pisti@example.org", public_url=closed)
    given(oidc_issuer=closed, oidc_client_id="pisti", janus_url=closed, janus_secret="s")

    report = await examine(tmp_path)

    statuses = [
        report[one][0].status for one in ("settings", "mail", "provider", "voice", "address")
    ]
    assert statuses == ["ok", "problem", "problem", "problem", "warning"]


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        ({"public_url": "http://pisti.example.org", "ops_port": 1}, "plain HTTP"),
        ({"public_url": "https://pisti.example.org", "ops_port": 1}, "is not trusted"),
        ({"trusted_proxies": "::1, 0.0.0.0/0", "ops_port": 1}, "trusts everybody"),
        ({"host": "0.0.0.0"}, "/metrics"),
        ({"rate_limits": "off"}, "guessed"),
        ({"sign_up": "closed", "guests": "off"}, "nobody new"),
    ],
)
def test_an_unwise_choice_is_warned_of(given, values, warning):
    given(**values)
    [finding] = settings.unwise_choices(in_cluster=False)
    assert warning in finding.text


async def test_a_lost_key_a_lost_database_and_a_damaged_one_are_problems(folder):
    (folder / "signing.key").unlink()
    assert f"problem {folder}/signing.key is missing" in await found(keys.check(folder))

    with closing(sqlite3.connect(folder / "league.sqlite3")) as league, league:
        league.execute("UPDATE service_version SET version_num = '0001'")
    with closing(sqlite3.connect(wallet := folder / "wallet.sqlite3")) as ledger:
        query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        [(page, size)] = ledger.execute(query, ["entries"])
    with wallet.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    told = await found(storage.check_data(folder))
    assert "problem The wallet database is damaged" in told
    assert "warning The next start will migrate these databases: league." in told

    wallet.unlink()
    assert f"problem {wallet} is missing" in await found(storage.check_data(folder))


async def test_a_first_start_that_failed_halfway_is_not_taken_for_an_upgrade(tmp_path):
    start = ("up", "--data", tmp_path, "--port", 0)
    status, _, errors = await asyncio.to_thread(pisti, *start, PISTI_WELCOME_CHIPS="-1")
    assert status != 0
    assert "PISTI_WELCOME_CHIPS" in errors

    told = await found(storage.check_data(tmp_path))

    assert "ok The next start will make these databases: wallet, " in told
    assert "backup" not in told


async def test_a_weak_key_and_a_site_with_no_admin_are_warned_of(system, given):
    given(signing_key="ab" * 20)
    assert "easy to guess" in await found(keys.check(system.data))
    assert "warning There is no admin." in await found(storage.check_data(system.data))


@pytest.mark.parametrize(
    ("free", "status"), [(10**6, "problem"), (10**8, "warning"), (10**10, "ok")]
)
async def test_a_disk_that_fills_is_a_warning_and_then_a_problem(
    tmp_path, monkeypatch, free, status
):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert (await found(storage.check_disk(tmp_path / "not/yet"))).startswith(status)


async def test_our_own_server_is_told_from_another_program_on_a_port(system, given):
    given(port=system.url.rpartition(":")[2], public_url=system.url)
    assert (await found(network.check_ports())).startswith("ok Pişti is running")
    assert "Anybody can read" in await found(network.check_public_address())

    with socket.create_server(("127.0.0.1", 0)) as other:
        given(port=0, ops_port=(port := other.getsockname()[1]))
        assert "already in use. Stop what has it" in await found(network.check_ports())
        given(port=port)
        assert "the same port" in await found(network.check_ports())


def test_an_environment_file_is_read_as_systemd_reads_it(tmp_path):
    lines = [
        'A="Çay # ocağı"',
        "B=#112233",
        "",
        "export C=1",
        "# D=1",
        "E=off # why",
        "F",
        "G=${A}",
    ]
    (file := tmp_path / "pisti.env").write_bytes("\r\n".join(lines).encode())

    variables, findings = env_files.read(file)

    assert [variables[name] for name in "ABG"] == ["Çay # ocağı", "#112233", "${A}"]
    assert [finding.text.split()[3] for finding in findings] == ["4", "6", "7"]
    file.write_bytes("A=1".encode("utf-16"))
    with pytest.raises(CannotStart, match="UTF-8"):
        env_files.read(file)


@pytest.mark.cluster
async def test_a_clusters_database_and_kafka_are_checked(given, postgres_url, kafka_servers):
    given(database_url=postgres_url, kafka_servers=kafka_servers)

    report = await examine(None)

    assert [one.text for one in report["data"]] == ["There is no admin."]
    assert [report[one][0].status for one in ("settings", "kafka")] == ["ok", "ok"]
    given(kafka_servers=f"127.0.0.1:{free_port()}")
    assert (await found(network.check_kafka())).startswith("problem")
