"""The table link as an outside caller meets it, on the gRPC port of one process."""

import json
from contextlib import AsyncExitStack
from unittest.mock import Mock

import grpc
import pytest

from deploy.ports import free_port
from pisti_contracts import table_link_pb2 as pb
from pisti_contracts import table_pb2 as tb
from pisti_platform.ids import SHARDS
from pisti_table.play.api import TableApi
from pisti_wiring.caller_keys import CALLERS, ensure_outside_key, key_file
from tests.support.players import on_turn

LINK = "TableLinkService/*"
RIGHTS = {
    "studio": [LINK, "TableService/[!O]*"],
    "reader": [LINK, "TableService/GetState"],
    "unlinked": ["TableService/*"],
}
AS_GATEWAY = ("pisti-caller", "gateway")


class Outside:
    def __init__(self, system, keys, channel):
        self.system = system
        self._keys = keys
        self._channel = channel

    def _key(self, caller):
        return "authorization", f"Bearer {key_file(self._keys, caller).read_text().strip()}"

    async def owners(self):
        ask = self._channel.unary_unary("/pisti.table.v1.TableLinkService/ListOwners")
        answer = await ask(b"", metadata=[self._key("studio")])
        return dict(pb.ListOwnersResponse.FromString(answer).addresses)

    def link(self, caller, *metadata):
        connect = self._channel.stream_stream(
            "/pisti.table.v1.TableLinkService/Link",
            pb.LinkRequest.SerializeToString,
            pb.LinkResponse.FromString,
        )
        return connect(metadata=[self._key(caller), *metadata])


@pytest.fixture
async def start(start_system, tmp_path):
    keys, port = tmp_path / "keys", free_port()
    for name, calls in RIGHTS.items():
        ensure_outside_key(keys, name, calls)

    async def start_with(**settings):
        system = await start_system(grpc_port=port, callers_file=keys / CALLERS, **settings)
        channel = await stack.enter_async_context(grpc.aio.insecure_channel(f"127.0.0.1:{port}"))
        return Outside(system, keys, channel)

    async with AsyncExitStack() as stack:
        yield start_with


async def ask(link, method, request=b"", call_id=1):
    """Gives the answer, and drops any frames."""
    await link.write(pb.LinkRequest(calls=[pb.Call(id=call_id, method=method, request=request)]))
    while True:
        for reply in (await link.read()).replies:
            if reply.WhichOneof("body") in ("response", "refusal"):
                return reply


async def seated(system):
    """A player at a table, and a request that names the seat."""
    player = await (await system.guest()).practice()
    seat = pb.WatchRequest(table_id=player.table_id, account_id=player.account_id)
    return player, seat.SerializeToString()


@pytest.mark.parametrize(("chosen", "host"), [(None, "127.0.0.1"), ("pisti.test", "pisti.test")])
async def test_one_process_gives_its_own_address_for_every_shard(start, chosen, host):
    outside = await start(advertised_host=chosen)
    address = f"{host}:{outside.system.settings['grpc_port']}"
    assert await outside.owners() == dict.fromkeys(range(SHARDS), address)


async def test_a_key_without_the_right_to_link_is_turned_away(start):
    link = (await start()).link("unlinked")
    assert await link.code() == grpc.StatusCode.PERMISSION_DENIED


async def test_each_call_on_a_link_needs_its_own_right(start):
    outside = await start()
    player, seat = await seated(outside.system)
    link = outside.link("reader", AS_GATEWAY)

    for method in ("Watch", "Play", "Ready", "Leave", "GetRecord", "GetSeating", "Open"):
        assert (await ask(link, method, seat)).refusal.code == "call_not_allowed"
    state = tb.GetStateResponse.FromString((await ask(link, "GetState", seat)).response).state
    assert json.loads(state.json)["hand"] == (await player.state())["hand"]
    assert (await ask(outside.link("studio"), "Open")).refusal.code == "call_not_allowed"


@pytest.mark.parametrize(
    ("method", "request_bytes"),
    [("ExamineLog", b""), ("", b""), ("Play", b"\xff"), ("Watch", b"\xff")],
)
async def test_a_malformed_call_is_refused_as_invalid_and_the_link_goes_on(
    start, method, request_bytes
):
    link = (await start()).link("studio")
    assert (await ask(link, method, request_bytes)).refusal.code == "invalid_request"
    assert (await ask(link, "GetState")).refusal.code == "table_not_found"


@pytest.mark.parametrize(
    ("caller", "metadata", "counts"),
    [("studio", [AS_GATEWAY], 1), ("studio", [], 0), ("reader", [AS_GATEWAY], 0)],
)
async def test_only_a_link_that_says_so_and_may_play_runs_the_clocks(
    start, monkeypatch, caller, metadata, counts
):
    outside = await start()
    monkeypatch.setattr(TableApi, "gateway_linked", linked := Mock())
    monkeypatch.setattr(TableApi, "gateway_lost", lost := Mock())
    link = outside.link(caller, *metadata)

    await ask(link, "GetState")
    assert (linked.call_count, lost.call_count) == (counts, 0)
    await link.done_writing()
    await link.code()
    assert (linked.call_count, lost.call_count) == (counts, counts)


async def test_a_watch_whose_id_was_used_again_does_not_hold_its_seat_for_ever(start):
    outside = await start(turn_seconds=600)
    player, _ = await outside.system.table()
    watch = pb.WatchRequest(table_id=player.table_id, account_id=player.account_id)
    link, seat = outside.link("studio"), watch.SerializeToString()
    for _ in range(2):
        assert (await ask(link, "Watch", seat)).HasField("response")
    await outside.system.advance(50)
    assert await player.seated_at()

    await link.done_writing()
    while await link.read() is not grpc.aio.EOF:
        pass
    await outside.system.advance(50)

    assert not await player.seated_at()


async def test_a_play_on_a_link_is_answered_after_its_frame_and_made_once(start):
    outside = await start()
    player, _ = await on_turn(await outside.system.table())
    state, link = await player.state(), outside.link("studio", AS_GATEWAY)
    seat = {"table_id": player.table_id, "account_id": player.account_id}
    await ask(link, "Watch", pb.WatchRequest(**seat).SerializeToString())
    first, second, *_ = state["hand"]
    plays = [(first, "one"), (first, "one"), (second, "two")]
    calls = [
        pb.Call(
            id=number,
            method="Play",
            request=tb.PlayRequest(**seat, card=card, request_id=request_id).SerializeToString(),
        )
        for number, (card, request_id) in enumerate(plays, 2)
    ]

    await link.write(pb.LinkRequest(calls=calls))

    replies = []
    while len(replies) < 4:
        replies += (await link.read()).replies
    shown, played, repeated, refused = replies
    assert (json.loads(shown.frame)["card"], shown.seq) == (first, state["seq"] + 1)
    assert (
        played.response == repeated.response == tb.PlayResponse(seq=shown.seq).SerializeToString()
    )
    assert (refused.id, refused.refusal.code) == (4, "not_your_turn")
