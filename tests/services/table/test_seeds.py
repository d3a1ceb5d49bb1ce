import pytest

from tests.support.players import sha256


async def test_pledges_are_shown_only_once_every_seat_has_made_one(system):
    first, second = await system.table(dealt=False)

    await first.post("ready", seed_hash=sha256("aa"))
    assert (await second.state())["seed_hashes"] == []

    await second.post("ready", seed_hash=sha256("bb"))
    state = await first.state()
    assert (state["status"], state["turn"]) == ("starting", None)
    assert state["seed_hashes"] == [sha256("aa"), sha256("bb")]


async def test_a_seed_that_breaks_its_pledge_is_refused_and_the_right_one_still_counts(system):
    player = await (await system.guest()).practice(dealt=False)
    await player.post("ready", seed_hash=sha256("aa"))

    assert await player.refused("ready", client_seed="ab") == (422, "seed_mismatch")
    assert await player.refused("ready", seed_hash=sha256("ab")) == (409, "already_pledged")

    await player.post("ready", client_seed="aa")
    assert (await player.state())["status"] == "playing"


async def test_a_seat_that_did_not_pledge_cannot_choose_a_seed_after_seeing_the_pledges(system):
    first, second = await system.table(dealt=False)
    await first.post("ready", seed_hash=sha256("aa"))
    await system.advance(4.9)
    assert (await second.state())["seed_hashes"] == []

    await system.advance(0.1)

    assert (await second.state())["seed_hashes"] == [sha256("aa"), None]
    assert await second.refused("ready", client_seed="bb") == (409, "pledges_closed")


async def test_a_pledge_that_is_not_kept_leaves_the_match_not_fully_proven(system):
    first, second = await system.table(dealt=False)
    unproven = system.metric("pisti_matches_not_fully_proven_total")
    await first.post("ready", client_seed="aa")
    await second.post("ready", seed_hash=sha256("bb"))
    await system.advance(4.9)
    assert (await first.state())["status"] == "starting"

    await system.advance(0.1)

    assert await second.refused("ready", client_seed="bb") == (409, "pledges_closed")
    await first.post("leave")
    await second.post("leave")
    record = await first.get("record")
    assert record["fairness"]["client_seeds"] == ["aa", ""]
    assert record["fairness"]["seed_hashes"] == [sha256("aa"), sha256("bb")]
    assert system.metric("pisti_matches_not_fully_proven_total") == unproven + 1


async def test_bots_pledge_and_reveal_128_bits(system):
    player = await (await system.guest()).practice(4)
    shown = (await player.state())["seed_hashes"]
    await player.post("leave")

    seeds = (await player.get("record"))["fairness"]["client_seeds"]

    assert [len(seed) for seed in set(seeds[1:])] == [32] * 3
    assert shown == [sha256(seed) for seed in seeds]


async def test_the_record_is_withheld_until_the_match_is_over(system):
    player = await (await system.guest()).practice()

    assert (await player.call("GET", "record")).refusal == (409, "match_not_over")


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"client_seed": "AB"},
        {"client_seed": "a" * 65},
        {"client_seed": "a,b"},
        {"client_seed": "ab\n"},
        {"seed_hash": "abc"},
        {"seed_hash": 7},
    ],
)
async def test_a_malformed_seed_changes_nothing(system, body):
    player = await (await system.guest()).practice(dealt=False)
    before = await player.state()

    assert await player.refused("ready", **body) == (422, "invalid_request")
    assert await player.state() == before


async def test_a_socket_takes_the_pledge_and_the_seed_and_either_may_be_sent_twice(system):
    player = await (await system.guest()).practice(dealt=False)
    stream = await player.connect()

    for seed in [{"seed_hash": sha256("aa")}] * 2 + [{"client_seed": "aa"}] * 2:
        await stream.send(type="ready", request_id="seed", **seed)
        ack = await stream.next("ack")

    state = await player.state()
    assert (state["status"], state["revealed"]) == ("playing", True)
    assert ack["request_id"] == "seed"
    assert [frame["type"] for frame in stream.frames].count("seed_pledged") == 1


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"client_seed": "ab"}, "seed_mismatch"),
        ({"seed_hash": sha256("ab")}, "already_pledged"),
        ({"seed_hash": 7}, "invalid_request"),
        ({}, "invalid_request"),
    ],
)
async def test_a_socket_refuses_a_seed_as_the_route_does(system, body, code):
    player = await (await system.guest()).practice(dealt=False)
    await player.post("ready", seed_hash=sha256("aa"))
    stream = await player.connect()

    await stream.send(type="ready", request_id="seed", **body)

    refusal = await stream.next("refusal")
    assert (refusal["status"], refusal["code"]) == await player.refused("ready", **body)
    assert (refusal["code"], refusal["request_id"]) == (code, "seed")
