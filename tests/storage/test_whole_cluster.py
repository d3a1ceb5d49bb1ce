"""A cluster's schemas must belong together, as a folder's files must."""

import asyncio
import signal

import asyncpg
import pytest

from deploy.roles import ensure_roles, role_url
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_wiring.installation.cluster_runs import ClusterRuns
from pisti_wiring.installation.mismatches import NotWhole
from pisti_wiring.services import FIRST_SERVICES, stored_services
from tests.storage.folders import RELEASED_BACKUP, pisti
from tests.support.clock import ManualClock

pytestmark = pytest.mark.cluster


async def start_and_stop(url, service):
    database = PostgresDatabase(service, role_url(url, service))
    try:
        runs = ClusterRuns(database, ManualClock())
        await runs.begin()
        await runs.last_look()
    finally:
        await database.close()


async def execute(url, script):
    connection = await asyncpg.connect(url)
    await connection.execute(script)
    await connection.close()


@pytest.fixture
async def url(postgres_url, logged):
    await asyncio.to_thread(ensure_roles, postgres_url)
    await pisti("restore", RELEASED_BACKUP, PISTI_DATABASE_URL=postgres_url)
    for service in stored_services() * 2:
        await start_and_stop(postgres_url, service)
    return postgres_url


async def test_a_schema_that_was_emptied_is_named_until_the_loss_is_accepted(url):
    await execute(url, "DROP SCHEMA pisti_wallet CASCADE")
    await asyncio.to_thread(ensure_roles, url)

    with pytest.raises(NotWhole, match=r"wallet database .* is missing or empty"):
        await start_and_stop(url, "wallet")
    assert "pisti_wallet" in await pisti("migrate", status=2, PISTI_DATABASE_URL=url)

    await pisti("accept-loss", "--yes", PISTI_DATABASE_URL=url)
    await start_and_stop(url, "wallet")


async def test_a_cluster_gains_the_schema_of_a_new_service_but_only_once(postgres_url, logged):
    await asyncio.to_thread(ensure_roles, postgres_url)
    for service in (*FIRST_SERVICES * 2, "inbox", "wallet"):
        await start_and_stop(postgres_url, service)
    await pisti("audit", PISTI_DATABASE_URL=postgres_url)

    await execute(postgres_url, "DROP SCHEMA pisti_inbox CASCADE")
    await asyncio.to_thread(ensure_roles, postgres_url)

    with pytest.raises(NotWhole, match=r"inbox database .* is missing or empty"):
        await start_and_stop(postgres_url, "inbox")


async def test_a_schema_from_an_earlier_moment_is_named(url):
    await execute(url, "DELETE FROM pisti_table.runs WHERE number > 2")

    with pytest.raises(NotWhole, match=r"table database .* is older"):
        await start_and_stop(url, "table")


async def test_a_service_stops_when_its_schema_is_dropped_under_it(url, logged, monkeypatch):
    monkeypatch.setattr(signal, "raise_signal", (signals := []).append)
    database = PostgresDatabase("wallet", role_url(url, "wallet"))
    runs = ClusterRuns(database, ManualClock())
    await runs.begin()
    await execute(url, "DROP SCHEMA pisti_wallet CASCADE")

    await runs.look()
    await database.close()

    assert signals == [signal.SIGTERM]
    assert "dropped or replaced" in logged.pop()["event"]
