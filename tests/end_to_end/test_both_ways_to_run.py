"""The same tests for `pisti up` and for separate processes on Kafka and PostgreSQL."""

import asyncio
import secrets

import orjson
import pytest

from tests.support.players import on_turn, play_out, sha256, until
from tests.support.processes import pisti

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def replay(player, tmp_path):
    file = tmp_path / "record.json"
    file.write_bytes(orjson.dumps(await player.get("record")))
    replayed = await asyncio.to_thread(pisti, "replay", file, "--json")
    assert replayed.returncode == 0, replayed.stderr
    return orjson.loads(replayed.stdout)


async def play_over_socket(player):
    """As our client does: pledge, reveal once all pledges are shown, then play to the end."""
    seed = secrets.token_hex(16)
    stream = await player.connect()
    state = (await stream.next("state"))["state"]
    await player.post("ready", seed_hash=sha256(seed))
    hand = []
    while (frame := await stream.next())["type"] != "match_ended":
        assert frame["type"] != "refusal", frame
        if frame["type"] == "pledges_shown":
            await player.post("ready", client_seed=seed)
        hand = frame.get("hand", hand)
        if frame.get("turn") == state["seat"]:
            card, *hand = hand
            await stream.send(type="play", card=card, request_id=secrets.token_hex(8))
    await stream.close()
    numbers = [frame["seq"] for frame in stream.frames if frame["type"] not in UNNUMBERED]
    assert numbers == list(range(state["seq"] + 1, frame["seq"] + 1))
    return state["commitment"], seed, frame


UNNUMBERED = ("state", "ack", "heartbeat", "clock", "presence")


async def test_two_people_go_from_sign_up_to_a_verified_replay(deployment, tmp_path):
    people = [await deployment.sign_up(username=name) for name in ("İrem", "Çağrı")]
    for person in people:
        await person.queue()
    tables = {await until(person.seated_at) for person in people}
    assert len(tables) == 1

    (commitment, seed, end), _ = await asyncio.gather(*map(play_over_socket, people))

    replayed = await replay(people[0], tmp_path)
    assert replayed["fair"] is True
    assert replayed["totals"] == end["totals"]
    assert replayed["winner"] == end["result"]["winner"]
    assert max(end["totals"]) >= 101
    fairness = (await people[0].get("record"))["fairness"]
    assert fairness["commitment"] == commitment
    assert seed in fairness["client_seeds"]
    assert fairness["server_seed"] not in deployment.logs()
    for person in people:
        await person.practice(dealt=False)


async def test_a_person_plays_esli_with_three_bots_by_polling(deployment, tmp_path):
    player = await (await deployment.guest()).practice(4, rules="partnership", level="hard")

    end = await player.play_on()

    replayed = await replay(player, tmp_path)
    assert (replayed["totals"], replayed["fair"]) == (end["totals"], True)


async def test_after_kill_9_the_match_goes_on_where_it_stood(deployment, tmp_path):
    people = await deployment.table(rules="cafe")
    for _ in range(11):
        await (await on_turn(people))[0].play()
    player, _ = await on_turn(people)
    last = {"card": (await player.state())["hand"][0], "request_id": "the last before the crash"}
    acknowledged = await player.post("plays", **last)
    before = [await person.state() | {"clock": None} for person in people]

    await deployment.crash_and_restart()

    assert [await person.state() | {"clock": None} for person in people] == before
    assert await player.post("plays", **last) == acknowledged
    assert await player.seated_at() == before[0]["table_id"]
    end, _ = await play_out(people)
    assert (await replay(player, tmp_path))["totals"] == end["totals"]


async def test_signing_out_ends_the_token_and_its_socket(deployment):
    player = await (await deployment.guest()).practice()
    stream = await player.connect()

    await player.delete("/v1/sessions/current")

    assert await stream.closed_with() == 4401
    assert (await player.call("GET", "/v1/me")).refusal == (401, "unauthenticated")


async def test_refusals_keep_their_codes_and_facts(deployment):
    player = await (await deployment.guest()).practice()
    stranger = await deployment.guest()
    stranger.table_id = player.table_id

    again = await player.call("POST", "/v1/queue", {"players": 2})

    assert (*again.refusal, again.body["table_id"]) == (409, "already_seated", player.table_id)
    assert await stranger.refused("leave") == (404, "table_not_found")
    assert await player.refused("plays", card="1X", request_id="a") == (422, "invalid_card")


async def test_the_audit_passes_while_the_server_runs(deployment):
    player = await (await deployment.guest()).practice()
    playing = asyncio.create_task(player.play_on())

    audited = await deployment.audit()

    await playing
    assert (audited.returncode, audited.stdout.splitlines()[-1]) == (0, "All agree.")
    assert "Traceback" not in deployment.logs()


async def test_a_token_offered_beside_a_wrong_subprotocol_is_not_logged(deployment):
    player = await (await deployment.guest()).practice()
    url = f"{deployment.url}/v1/tables/{player.table_id}/stream"

    async with deployment.http.ws_connect(url, protocols=["v0", f"bearer.{player.token}"]) as ws:
        await ws.receive_json()

    assert player.token not in deployment.logs()
