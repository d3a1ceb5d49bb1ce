import pytest

from tests.services.matchmaking.scenes import formed


async def test_practice_seats_one_person_with_bots_of_the_chosen_level(system):
    player = await (await system.guest()).practice(4, rules="cafe", target=151, level="EASY")

    (spec,) = await formed(system)
    assert [seat.account_id for seat in spec.seats] == [player.account_id, "", "", ""]
    assert (spec.rules, spec.target, spec.bot_level, spec.stake) == ("cafe", 151, "easy", 0)
    assert await player.seated_at() == spec.table_id


@pytest.mark.parametrize("choice", [{"level": "god"}, {"target": 100}, {"players": 1}])
async def test_a_wrong_choice_is_named(system, choice):
    answer = await (await system.guest()).call("POST", "/v1/practice", {"players": 2} | choice)

    assert (answer.status, [answer.body["field"]]) == (422, list(choice))


async def test_a_full_service_says_so_and_leaves_the_player_free(start_system):
    player = await (await start_system(max_tables=0)).guest()

    assert await player.refused("/v1/practice", players=2) == (503, "unavailable")
    assert (await player.queue())["ticket"]


async def test_leaving_practice_early_earns_no_wait(system):
    player = await system.guest()
    for _ in range(4):
        await player.practice(dealt=False)
        await player.post("leave")

    assert (await player.queue())["ticket"]


WAYS_TO_A_SEAT = ("/v1/practice", "/v1/queue", "/v1/rooms", "/v1/rooms/{}/join")


@pytest.mark.parametrize("route", WAYS_TO_A_SEAT)
async def test_an_abandoned_practice_gives_way_unless_the_caller_keeps_it(system, route):
    code, _ = await system.room(4, people=1)
    player = await (await system.guest()).practice(dealt=False)
    route, refusal = route.format(code), (409, "already_seated")
    assert await player.refused(route, players=2) == refusal

    await system.advance(50)
    assert await player.refused(route, players=2, keep_practice=True) == refusal
    await player.post(route, players=2)

    assert (await player.state())["result"]["void_reason"] == "practice_expired"


@pytest.mark.parametrize("sign", ["connect", "seated_at"])
async def test_a_practice_does_not_give_way_while_its_player_is_there(system, sign):
    player = await (await system.guest()).practice()
    await system.advance(100)

    await getattr(player, sign)()
    await system.advance(20)

    assert await player.refused("/v1/queue", players=2) == (409, "already_seated")
