"""Seeded noise at every route and on the socket. `PISTI_FUZZ_SEEDS=50` runs it for longer."""

import os
import re
from random import Random

import orjson
import pytest
from yarl import URL

from pisti_gateway.http.routing import Access
from pisti_gateway.routes import all_routes
from tests.servers import slow_on_postgres
from tests.services.integrity import office
from tests.support.players import on_turn

pytestmark = pytest.mark.lengthy

SEEDS = range(int(os.environ.get("PISTI_FUZZ_SEEDS", "1")))
TRIES_A_ROUTE = 12
FRAMES = 1000

_ODD = [None, True, False, 0, -1, 2**31, 2**53, 2**63, 2**64 - 1, -(2**63), 1.5, 1e308, "", " "]
_LETTERS = "aZ09_-%'\";\\/{}<>=&#\x00\x01\r\n\t\x7f\x85İıŞß²٣\u202e\u200d\ufeff\U0001f0a1"
_FITTING = {
    "players": [2, 4],
    "rules": ["classic", "cafe"],
    "target": [101, 151],
    "level": ["easy"],
    "lounge": ["kahvehane", None],
    "card": ["AS", "10D"],
    "seat": [0, 1],
    "seats": [[0, 1]],
    "birth_date": ["1990-04-23", "0001-01-01", "9999-12-31"],
    "format": ["points", "knockout"],
    "role": ["support"],
    "decision": ["dismiss", "uphold", "confirm"],
    "reason": ["abuse"],
    "days": [1],
    "prizes": [[100], [2**62, 2**62]],
    "password": [office.PASSWORD + "!"],
}
# They would end the session, or shut the player out of all that follows.
_SPARED = ("/sessions/current", "/password", "/leave", "/deletion", "/break", "/exclusion")


def noise(random, depth=0):
    match random.randrange(5 if depth < 2 else 3):
        case 0:
            return random.choice(_ODD)
        case 1:
            return random.randrange(-3, 10 ** random.randint(1, 19))
        case 2:
            return "".join(random.choices(_LETTERS, k=random.choice([1, 3, 26, 65, 600])))
        case 3:
            return [noise(random, depth + 1) for _ in range(random.randrange(3))]
    return {random.choice(list(_FITTING)): noise(random, depth + 1)}


def fields_for(random, shape, now_ms):
    """Mostly fitting, so that the noise gets past the first check."""
    fields = {}
    for name, field in shape.model_fields.items():
        if name.endswith("_ms"):
            fitting = [now_ms + random.randrange(10**9)]
        else:
            by_type = {int: [1, 7, 500], bool: [True]}.get(field.annotation, ["abcdefgh"])
            fitting = _FITTING.get(name, by_type)
        if field.is_required() or random.random() < 0.5:
            fields[name] = random.choice(fitting)
    if shape.model_fields and random.random() < 0.9:
        fields[random.choice(list(shape.model_fields))] = noise(random)
    return fields


def damaged(random, data):
    if random.random() < 0.85:
        return data
    at = random.randrange(len(data))
    return data[:at] + random.randbytes(random.randrange(3)) + data[at + random.randrange(4) :]


@slow_on_postgres
@pytest.mark.parametrize("seed", SEEDS)
async def test_no_request_is_answered_with_a_fault_or_upsets_the_books(system_on_either, seed):
    system, random = system_on_either, Random(seed)
    admin = await office.first_admin(system)
    await office.hire(admin, "support")
    case, (victim, _) = await office.forfeited_match(system)
    await victim.post("/v1/disputes", table_id=victim.table_id, text="?")
    player, _ = await office.sit_in_kahvehane(system)
    idle = await system.sign_up()
    real_ids = {"tables": player.table_id, "players": victim.account_id, "members": "support"}
    real_ids["matches"] = case.rpartition("/")[2]

    def fill(found):
        if random.random() < 0.8:
            return f"{found[1]}/{real_ids.get(found[1], '1')}"
        return f"{found[1]}/{URL.build(query={'x': str(noise(random))}).raw_query_string[2:]}x"

    routes, accepted = [one for one in all_routes() if not one.path.endswith(_SPARED)], set()
    for route in random.sample(routes * TRIES_A_ROUTE, len(routes) * TRIES_A_ROUTE):
        caller = player if "/tables/" in route.path else random.choice([player, idle])
        caller = admin if route.access is Access.STAFF else caller
        url, now_ms = system.url + re.sub(r"(\w+)/{\w+}", fill, route.path), system.clock.now_ms()
        if route.query:
            query = {
                name: str(one) for name, one in fields_for(random, route.query, now_ms).items()
            }
            url += f"?{URL.build(query=query).raw_query_string}"
        body = route.body and damaged(random, orjson.dumps(fields_for(random, route.body, now_ms)))
        async with system.http.request(
            route.method, URL(url, encoded=True), data=body, headers=caller.headers
        ) as answer:
            content = await answer.read()
        assert answer.status < 500, (route.method, url, body, content)
        if answer.status >= 400:
            assert orjson.loads(content)["code"], (url, body)
        else:
            accepted.add(route)

    assert len(accepted) > len(routes) / 3, "the noise seldom got past the first check"
    await system.advance(3)
    assert await system.faults() == []


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_frame_plays_a_card_out_of_turn_or_ends_the_socket(system, seed):
    random = Random(seed)
    mover, waiting = await on_turn(await system.table())
    before, stream = await waiting.state(), await waiting.connect()

    for _ in range(FRAMES):
        frame = {"type": "play", "card": random.choice(before["hand"]), "request_id": "a", "seq": 1}
        frame[random.choice(list(frame))] = noise(random, depth=2)
        await stream.socket.send_bytes(damaged(random, orjson.dumps(frame)))
        refusal = await stream.next("refusal", "ack")
        assert 400 <= refusal.get("status", 200) < 500, (frame, refusal)

    assert await waiting.state() == before
    await mover.play()
    assert (await stream.next("card_played"))["seq"] == before["seq"] + 1
