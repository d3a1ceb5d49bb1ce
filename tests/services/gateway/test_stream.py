import aiohttp
import pytest

from tests.support.players import on_turn
from tests.support.tampering import tamper


def numbered(stream):
    return [frame for frame in stream.frames if "seq" in frame and frame["type"] != "heartbeat"]


async def test_resuming_after_any_event_gives_what_an_unbroken_link_got(system):
    people = await system.table(4, rules="cafe", dealt=False)
    unbroken = await people[0].connect(after=0)
    for person in people:
        await person.send_seed()
    for _ in range(52):
        await (await on_turn(people))[0].play()
    state = await people[0].state()
    while (await unbroken.next()).get("seq") != state["seq"]:
        pass

    assert [frame["seq"] for frame in numbered(unbroken)] == list(range(1, state["seq"] + 1))
    for after in range(state["seq"] + 1):
        resumed = await people[0].connect(after=after)
        assert (await resumed.next("state"))["state"] == state
        assert numbered(resumed) == numbered(unbroken)[after:]
        await resumed.close()


@pytest.mark.parametrize("rules", ["classic", "cafe"])
async def test_the_frames_alone_tell_a_seat_all_that_its_state_does(system, rules):
    people = await system.table(rules=rules, dealt=False)
    stream = await people[0].connect()
    for person in people:
        await person.send_seed()
    hand, face_down, taken = (await stream.next("hand_dealt"))["hand"], [], [0, 0]

    for _ in range(48):
        state = await people[0].state()
        assert (hand, face_down) == (state["hand"], state["face_down"])
        assert taken == [stack["cards"] for stack in state["captures"]]
        await people[state["turn"]].play()
        played = await stream.next("card_played")
        hand = played.get("hand", [card for card in hand if card != played["card"]])
        face_down = played.get("face_down", face_down)
        taken[played["seat"]] += played["took"]
        if swept := played.get("swept"):
            taken[swept["seat"]] += swept["cards"]

    assert taken == [side["cards"] for side in (await stream.next("hand_scored"))["sheet"]["sides"]]


async def test_a_heartbeat_carries_the_seq(system):
    player, _ = await on_turn(await system.table())
    stream = await player.connect()
    await stream.next("state")
    played = await player.play()

    await system.advance(8)

    assert (await stream.next("heartbeat"))["seq"] == played["seq"]


async def test_a_bad_frame_is_refused_and_the_socket_stays_open(system):
    _, waiting = await on_turn(await system.table())
    stream = await waiting.connect()

    await stream.socket.send_str("{")
    await stream.socket.send_bytes(b"\xff")
    await stream.send(type="dance")
    await stream.send(type="play", card=7, request_id=["a"])
    await stream.send(type="play", card="AS", request_id="a")

    refusals = [await stream.next("refusal") for _ in range(5)]
    assert [(refusal["code"], refusal["request_id"]) for refusal in refusals] == [
        ("malformed_request", None),
        ("malformed_request", None),
        ("invalid_request", None),
        ("invalid_request", None),
        ("not_your_turn", "a"),
    ]


async def test_an_oversized_frame_closes_the_socket(system):
    stream = await (await (await system.guest()).practice()).connect()

    await stream.socket.send_str(" " * 5000)

    assert await stream.closed_with() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_a_browser_sends_its_token_as_a_subprotocol(system):
    player = await (await system.guest()).practice()
    url = f"{system.url}/v1/tables/{player.table_id}/stream"

    async with system.http.ws_connect(url, protocols=["pisti.v1", f"bearer.{player.token}"]) as ws:
        assert (ws.protocol, (await ws.receive_json())["type"]) == ("pisti.v1", "state")


async def test_neither_a_stranger_nor_a_leaver_gets_a_socket(system):
    leaver, _ = await system.table()
    stranger = await system.guest()
    stranger.table_id = leaver.table_id
    await leaver.post("leave")

    for player, status in ((stranger, 404), (leaver, 403)):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            await player.connect()
        assert refused.value.status == status


async def test_a_restart_tells_clients_to_come_back(system):
    stream = await (await (await system.guest()).practice()).connect()
    await stream.next("state")

    await system.stop()

    assert await stream.closed_with() == 1012


async def test_a_socket_ends_within_a_minute_if_word_of_the_sign_out_was_lost(start_system):
    system = await start_system(turn_seconds=600)
    gone, staying = await system.table()
    streams = [await person.connect() for person in (gone, staying)]
    tamper(system, "accounts", "DELETE FROM sessions WHERE account_id = ?", gone.account_id)

    await system.advance(60)

    assert await streams[0].closed_with() == 4401
    assert not streams[1].socket.closed


async def test_a_token_once_refused_stays_so_while_accounts_is_down(system):
    player = await system.guest()
    tamper(system, "accounts", "DELETE FROM sessions")
    await system.jump(61)
    assert (await player.call("GET", "/v1/queue")).status == 401

    system.databases["accounts"].is_down = True

    assert (await player.call("GET", "/v1/wallet")).status == 401


async def test_a_handshake_key_that_is_not_ascii_is_a_bad_request(system):
    player = await (await system.guest()).practice()
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}

    answer = await player.call("GET", "stream", headers=upgrade | {"Sec-WebSocket-Key": "ş"})

    assert answer.refusal == (400, "malformed_request")
