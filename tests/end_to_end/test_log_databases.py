"""A real cluster goes from one PostgreSQL server to two, and then loses the second for a while."""

import asyncio

import pytest

from deploy.postgres import LocalPostgres
from deploy.roles import ensure_roles, role_url
from pisti_platform.ids import shard_of
from tests.support.players import on_turn, until
from tests.support.processes import FAST, Deployment, pisti

pytestmark = [pytest.mark.cluster, pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.fixture
def second_server(tmp_path):
    server = LocalPostgres(tmp_path / "second")
    server.start()
    ensure_roles(server.url())
    yield server
    server.kill()


async def answers(player):
    return (await player.call("GET", "")).status == 200


async def play_a_card(pair):
    await until(lambda: answers(pair[0]))
    await (await on_turn(pair))[0].play()


async def test_matches_move_to_a_second_server_whose_outage_stops_only_them(
    tmp_path, kafka_servers, postgres_url, second_server
):
    listed = {"PISTI_TABLE_DATABASE_URLS": role_url(second_server.url(), "table")}

    async def command(*arguments):
        settings = listed | {"PISTI_DATABASE_URL": postgres_url}
        return await asyncio.to_thread(pisti, *arguments, settings=settings)

    deployment = Deployment.cluster(
        tmp_path, kafka_servers, postgres_url, FAST | listed, replicas={"table": 2}
    )
    async with deployment as cluster:
        replicas = [cluster.processes.replica("table", number) for number in (0, 1)]
        pairs = {}
        while len(pairs) < 2:
            pair = await cluster.table()
            pairs[shard_of(pair[0].table_id) >= 8] = pair
            await play_a_card(pair)
        staying, moving = pairs[False], pairs[True]
        assert "stop the table service first" in (await command("spread-logs")).stderr

        for replica in replicas:
            await asyncio.to_thread(replica.stop)
        moved = await command("spread-logs")
        assert moved.returncode == 0, moved.stderr
        for replica in replicas:
            await asyncio.to_thread(replica.start)
        await play_a_card(moving)
        logged = "SELECT count(*) > 0 FROM pisti_table.match_log WHERE table_id = '{}'"
        assert second_server.sql(logged.format(moving[0].table_id)) == "t"

        backup, copy = tmp_path / "backup.zip", ("--data", tmp_path / "copy")
        saved, _ = await asyncio.gather(command("backup", backup), cluster.table())
        assert saved.returncode == 0, saved.stderr
        await command("restore", backup, *copy)
        assert "All agree" in (await command("audit", *copy)).stdout

        second_server.kill()
        await play_a_card(staying)
        await asyncio.to_thread(replicas[0].stop)
        await asyncio.to_thread(replicas[0].start)
        await play_a_card(staying)
        assert not await answers(moving[0])

        await asyncio.to_thread(second_server.start)
        for pair in (moving, staying):
            await play_a_card(pair)
            assert len((await pair[0].state())["plays"]) == (3 if pair is moving else 4)
            for player in pair:
                await player.post("leave")

        async def has_its_history():
            """It comes from TableClosed, through the second server's relay."""
            return (await moving[0].get("/v1/matches"))["matches"]

        await until(has_its_history)
        audit = await command("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr
