import gc
from pathlib import Path

import pytest
from argon2 import PasswordHasher
from structlog.testing import capture_logs

from tests.servers import kafka_broker, kafka_servers, postgres_server, postgres_url
from tests.support.clock import DeadlineClock
from tests.support.shortcuts import cheap_hash, copy_migrated
from tests.support.system import System

__all__ = ["kafka_broker", "kafka_servers", "postgres_server", "postgres_url"]

TESTS = Path(__file__).parent


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks tests of the libraries and the services as quick, unless they are marked otherwise.

    Of those that start Pişti or its command, only the first in each file is marked.
    """
    started = set()
    for item in items:
        is_ours = any(item.path.is_relative_to(TESTS / name) for name in ("libs", "services"))
        if not is_ours or any(map(item.get_closest_marker, ("cluster", "lengthy", "slow"))):
            continue
        if "start_system" in item.fixturenames or item.path.is_relative_to(TESTS / "services/cli"):
            if item.path in started:
                continue
            started.add(item.path)
        item.add_marker("quick")


def pytest_collection_finish():
    """As a server does once it has started. Otherwise a fifth of the run goes on collecting."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)


@pytest.fixture
def logged():
    """What the services log. An error fails the test, unless the test takes it out of the list."""
    with capture_logs() as entries:
        yield entries
    assert [entry for entry in entries if entry["log_level"] == "error"] == []


@pytest.fixture
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(PasswordHasher, "hash", cheap_hash)


@pytest.fixture
def databases_first(request):
    """So that they are dropped last, as a system that stops still writes to its own."""
    for name in {"either_url", "postgres_url"}.intersection(request.fixturenames):
        request.getfixturevalue(name)


@pytest.fixture
async def start_system(tmp_path, logged, cheap_hashes, databases_first):
    """Starts Pişti in this process, with the settings given. For a first start, use `System`."""
    systems = []

    async def start(**settings):
        systems.append(system := System(tmp_path / f"data-{len(systems)}", **settings))
        if not system.postgres_url:
            copy_migrated(system.data, system.services)
        await system.start()
        return system

    yield start
    for system in systems:
        await system.close()
        await system.stop()


@pytest.fixture
async def system(start_system):
    return await start_system()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.cluster)])
def either_url(request):
    """None for SQLite, then a PostgreSQL database."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def system_on_either(either_url, start_system):
    return await start_system(postgres_url=either_url)


@pytest.fixture(autouse=True, scope="session")
def state_folder(tmp_path_factory):
    """An audit of a cluster keeps its checkpoint there, and not in the developer's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(autouse=True, scope="session")
def no_pause_between_batches():
    """A system in this process counts as settled when it is idle, which it is in such a pause."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pisti_platform.batcher._GATHER_SECONDS", 0)
        yield


@pytest.fixture
def deadline_clock(monkeypatch):
    monkeypatch.setattr("pisti_platform.deadlines.time", clock := DeadlineClock())
    return clock
