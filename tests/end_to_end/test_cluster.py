"""What only a cluster has: gRPC, replicas, and parts that die on their own."""

import asyncio
import os
import signal

import grpc
import pytest
import pytest_asyncio
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from pisti_contracts.interfaces import DESCRIPTORS, TableLinkService
from pisti_contracts.table_link_pb2 import ListOwnersRequest
from pisti_platform.ids import shard_of
from pisti_platform.rpc.channels import open_channel
from pisti_platform.rpc.client import connect
from pisti_platform.rpc.methods import full_name, provider
from tests.servers import new_database
from tests.services.chat.talk import ABUSE, put, say
from tests.services.gateway.line.steps import befriend
from tests.services.integrity.office import sign_in
from tests.support.players import PASSWORD, Site, on_turn, registration, until
from tests.support.processes import Deployment

pytestmark = [pytest.mark.cluster, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def cluster(tmp_path_factory, kafka_servers, postgres_server):
    folder, replicas = tmp_path_factory.mktemp("cluster"), {"table": 2, "gateway": 2, "chat": 2}
    with new_database(postgres_server) as url:
        async with Deployment.cluster(folder, kafka_servers, url, replicas=replicas) as running:
            yield running


async def owner_of(cluster, table_id):
    """The index of the owning replica, once the two have shared out the shards."""
    addresses = [f"127.0.0.1:{cluster.processes.replica('table', index).port}" for index in (0, 1)]
    async with open_channel(addresses[0], cluster.dialling()) as channel:
        directory = connect(TableLinkService, channel, cluster.dialling())

        async def even_shares():
            listed = await directory.list_owners(ListOwnersRequest())
            return sorted(listed.addresses.values()) == sorted(addresses * 8) and listed.addresses

        return addresses.index((await until(even_shares))[shard_of(table_id)])


async def play_until_acknowledged(player, card):
    async def attempt():
        answer = await player.call("POST", "plays", {"card": card, "request_id": card})
        assert answer.status in (200, 503), answer.body
        return answer.status == 200

    await until(attempt)


def presences(friends):
    return [one["presence"] for one in friends["friends"]]


async def test_every_service_has_health_checks_and_reflection(cluster):
    for interface in DESCRIPTORS:
        name, port = full_name(interface), cluster.processes.replica(provider(interface)).port
        async with grpc.aio.insecure_channel(f"127.0.0.1:{port}") as channel:
            health = await health_pb2_grpc.HealthStub(channel).Check(
                health_pb2.HealthCheckRequest(service=name)
            )
            ask = reflection_pb2.ServerReflectionRequest(file_containing_symbol=name)
            reflect = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo
            [described] = [answer async for answer in reflect([ask])]
        assert health.status == health_pb2.HealthCheckResponse.SERVING
        assert described.file_descriptor_response.file_descriptor_proto


async def test_bots_answer_through_kafka(cluster):
    player = await (await cluster.guest()).practice()

    async def bots_have_chosen():
        await player.play_on(plays=1)
        async with cluster.http.get(f"{cluster.processes.replica('bots').ops_url}/metrics") as page:
            return 'pisti_bot_choice_seconds_count{level="medium"}' in await page.text()

    assert await until(bots_have_chosen)


async def test_players_of_one_table_may_sit_on_different_gateways(cluster):
    player, other = await on_turn(await cluster.table())
    elsewhere = Site(cluster.processes.replica("gateway", 1).url)
    far = elsewhere.visitor(other.token)
    far.table_id = other.table_id
    await owner_of(cluster, far.table_id)
    stream = await far.connect()

    played = await player.play()

    assert (await stream.next("card_played"))["seq"] == played["seq"]
    await other.delete("/v1/sessions/current")
    assert await stream.closed_with() == 4401
    await elsewhere.close()


async def test_what_the_staff_say_on_one_gateway_is_heard_on_another(cluster):
    await cluster.command("admin", "create-admin", "duyurucu", stdin=PASSWORD)
    admin = await sign_in(cluster, "duyurucu", PASSWORD)
    far = Site(cluster.processes.replica("gateway", 1).url)
    player = await far.guest()
    line, visitor = await player.open_line(), await far.visitor().open_bulletin()

    await admin.post(f"/v1/staff/players/{player.account_id}/messages", text="Selam")
    await admin.post("/v1/staff/announcements", text="Çay hazır")
    await admin.call("PUT", "/v1/staff/maintenance", {"text": "🂡" * 500})
    try:
        assert await player.refused("/v1/queue", players=2) == (409, "maintenance")
        assert (await line.notice())["text"] == "Selam"
        for socket in (line, visitor):
            await socket.shows("bulletin", lambda one: one["announcements"] and one["maintenance"])
    finally:
        await admin.delete("/v1/staff/maintenance")
        await far.close()


async def test_a_line_of_chat_crosses_kafka_to_its_own_table_on_another_gateway(cluster):
    (player, other), (stranger, _) = await cluster.table(), await cluster.table()
    other.site = stranger.site = far = Site(cluster.processes.replica("gateway", 1).url)
    near_stream, far_stream = await player.connect(), await other.connect()
    strangers_stream = await stranger.connect()

    assert (await say(player, ABUSE)).body["sanction"] == "warning"
    message = await player.post("chat", text="Eline sağlık")
    for stream in (near_stream, far_stream):
        assert await stream.next("chat") == {"type": "chat"} | message
    await stranger.post("chat", phrase="hello")
    assert (await strangers_stream.next("chat"))["phrase"] == "hello"

    await put(other, "blocks/0")
    cluster.processes.kill("chat", 0)

    async def said_again():
        return (await say(player, "selam", request_id="1")).status == 200

    await until(said_again)
    assert (await near_stream.next("chat"))["number"] == 2
    await other.post("chat", text="merhaba")
    assert (await far_stream.next("chat"))["number"] == 3
    assert "Eline" not in cluster.logs()
    await far.close()
    await asyncio.to_thread(cluster.processes.restart, "chat", 0)


async def test_a_line_hears_of_what_is_done_at_another_gateway(cluster):
    player, friend = await cluster.sign_up(), await cluster.sign_up()
    friend.site = far = Site(cluster.processes.replica("gateway", 1).url)
    line, friends_line = await player.open_line(), await friend.open_line()

    friend_id = await befriend(friend, player)
    await line.shows("friends", lambda shown: presences(shown) == ["online"])
    code = (await friend.post("/v1/rooms", players=2))["code"]
    await friend.post(f"/v1/rooms/{code}/invitations", friend_id=friend_id)
    while (notice := await line.notice())["kind"] != "invitation":
        pass
    await player.post(f"/v1/rooms/{notice['room_code']}/join")
    await friends_line.shows("room", lambda room: room["seats"][1], code)

    await friends_line.close()
    await line.shows("room", lambda room: room["seats"][0]["away"], code)
    await line.shows("friends", lambda shown: presences(shown) == ["offline"])
    await far.visitor(player.token).delete("/v1/sessions/current")
    assert await line.closed_with() == 4401
    await far.close()


async def test_a_new_name_and_an_ended_session_reach_another_gateway(cluster):
    player, other = await cluster.table()
    await player.post("/v1/me/upgrade", **registration(username="Eskisi"))
    other.site = far = Site(cluster.processes.replica("gateway", 1).url)
    entry = await far.visitor().post("/v1/sessions", username="Eskisi", password=PASSWORD)
    stream, line = await other.connect(), await far.visitor(entry["token"]).open_line()

    await player.call("PUT", "/v1/me/name", {"username": "Yenisi", "password": PASSWORD})
    await player.delete("/v1/me/sessions")

    assert (await stream.next("renamed"))["name"] == "Yenisi"
    assert (await other.state())["seats"][0]["name"] == "Yenisi"
    assert await line.closed_with() == 4401
    await far.close()


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM], ids=str)
async def test_a_match_moves_to_the_other_replica_when_its_owner_goes(cluster, fault):
    player, other = await on_turn(await cluster.table())
    first, second = [(await person.state())["hand"][0] for person in (player, other)]
    index = await owner_of(cluster, player.table_id)
    await play_until_acknowledged(player, first)
    stream = await other.connect()
    seen = (await stream.next("state"))["state"]["seq"]

    os.kill(cluster.processes.replica("table", index).process.pid, fault)
    try:
        assert await stream.closed_with() == 1012
        await play_until_acknowledged(other, second)
        resumed = await other.connect(after=seen)
        assert (await resumed.next())["card"] == second
        assert (await resumed.next())["state"]["plays"] == [first, second]
    finally:
        await asyncio.to_thread(cluster.processes.restart, "table", index)


async def test_matches_start_and_end_while_kafka_is_down_and_a_line_catches_up(
    cluster, kafka_broker
):
    waiting, other = await cluster.sign_up(), await cluster.guest()
    line = await waiting.open_line()
    await line.shows("wallet", lambda wallet: wallet["balance"])
    await asyncio.to_thread(kafka_broker.kill)
    try:
        for one in (waiting, other):
            await one.queue(people_only=True)
        # Nobody polls: the line alone must find the table, and have it opened.
        waiting.table_id = (await line.shows("queue", lambda queue: queue["table_id"]))["table_id"]
        assert (await waiting.state())["status"] == "starting"
        await waiting.post("/v1/wallet/daily-bonus")

        player = await (await cluster.guest()).practice()
        assert (await player.play_on())["status"] == "finished"
        await player.practice()
    finally:
        await asyncio.to_thread(kafka_broker.start)

    await line.shows("wallet", lambda wallet: wallet["balance"] > 10_000)
    assert (await cluster.audit()).returncode == 0
