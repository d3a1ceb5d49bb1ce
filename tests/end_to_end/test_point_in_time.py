"""The runbook's procedure for a database that goes back to an earlier moment."""

import asyncio

import asyncpg
import pytest

from pisti_wiring.services import SERVICES
from tests.support.players import until
from tests.support.processes import FAST, Deployment, pisti

pytestmark = [pytest.mark.cluster, pytest.mark.slow]


async def copy_database(url, source, target):
    connection = await asyncpg.connect(f"{url.rpartition('/')[0]}/postgres")
    await connection.execute(f"DROP DATABASE IF EXISTS {target} WITH (FORCE)")
    await connection.execute(f"CREATE DATABASE {target} TEMPLATE {source}")
    await connection.close()


async def stake_and_leave(people):
    for person in people:
        await person.queue(lounge="kahvehane")
    for person in people:
        await until(person.seated_at)
        await person.send_seed()
    for person in people:
        await person.post("leave")


async def until_each_has(people, balance):
    for person in people:

        async def has_it(person=person):
            return await person.get("/v1/wallet") == {"balance": balance, "held": 0}

        await until(has_it)


async def test_effects_that_were_rolled_back_happen_again_and_undone_events_never(
    tmp_path, kafka_servers, postgres_url
):
    name, kafka = postgres_url.rpartition("/")[2], {"PISTI_KAFKA_PREFIX": tmp_path.name[-20:]}
    site = Deployment.cluster(tmp_path, kafka_servers, postgres_url, FAST | kafka)
    processes = site.processes

    async def problems_of(service):
        async with site.http.get(f"{processes.replica(service).ops_url}/readyz") as answer:
            return (await answer.json()).get("problems")

    async def names_the_command():
        return any("pisti republish-events" in one for one in await problems_of("table") or ())

    async def all_are_well():
        return not any([await problems_of(service) for service in SERVICES])

    async with site:
        people = [await site.sign_up() for _ in range(2)]
        for person in people:
            await person.queue(lounge="kahvehane")
        for person in people:
            await until(person.seated_at)
            await person.send_seed()
        # At the moment that is kept, the match is over and the wallet has not heard of it.
        processes.kill("wallet")
        for person in people:
            await person.post("leave")
        await until(lambda: is_over(people[0]))
        await asyncio.to_thread(processes.stop)
        await copy_database(postgres_url, name, f"{name}_then")

        await asyncio.to_thread(processes.start)
        await until_each_has(people, 9_500)
        await stake_and_leave(people)
        await until_each_has(people, 9_000)
        await asyncio.to_thread(processes.stop)
        await copy_database(postgres_url, f"{name}_then", name)

        # The operator forgets the command, and is told.
        await asyncio.to_thread(processes.start)
        await until(names_the_command)

        settings = kafka | {
            "PISTI_DATABASE_URL": postgres_url,
            "PISTI_KAFKA_SERVERS": kafka_servers,
        }
        done = await asyncio.to_thread(pisti, "republish-events", settings=settings)
        assert (done.returncode, done.stderr) == (0, "")

        await until_each_has(people, 9_500)
        await stake_and_leave(people)
        await until_each_has(people, 9_000)
        await until(all_are_well)
        audit = await site.audit()
        assert audit.returncode == 0, audit.stdout


async def is_over(person):
    return (await person.state())["result"]
