"""No one player's work may slow others' plays."""

import asyncio
from contextlib import contextmanager
from itertools import cycle

from pisti_matchlog import record
from pisti_table.play.abandoned import AbandonedMatches
from pisti_table.play.api import TableApi


async def abandon_practice(player):
    await player.practice(4, level="hard")
    await player.post("leave")


async def test_a_player_starts_twenty_matches_at_once_and_then_two_a_minute(start_system):
    system = await start_system(rate_limits=True)
    player, other = await system.guest(), await system.guest()
    for _ in range(20):
        await player.practice(dealt=False)
        await player.post("leave")

    assert await player.refused("/v1/practice", players=2) == (429, "rate_limited")
    code = (await player.post("/v1/rooms", players=2))["code"]
    assert await player.refused(f"/v1/rooms/{code}/start", bots="hard") == (429, "rate_limited")
    await other.practice()
    await system.advance(30)
    await player.post(f"/v1/rooms/{code}/start", bots="hard")


async def test_abandoned_matches_get_a_tenth_of_the_time_and_are_all_finished(system, monkeypatch):
    timed, spent_ms = AbandonedMatches._timed, []

    @contextmanager
    def taking_100_ms(matches):
        with timed(matches):
            yield
            spent_ms.append(100)
            system.clock._steady_ms += 100

    monkeypatch.setattr(AbandonedMatches, "_timed", taking_100_ms)
    player = await system.guest()
    await abandon_practice(player)
    assert (await player.state())["status"] == "playing"

    before_ms, began_ms = sum(spent_ms), system.clock.steady_ms()
    await system.advance(10)

    assert 0 < sum(spent_ms) - before_ms <= (system.clock.steady_ms() - began_ms) / 10 + 100
    await system.advance(120)
    assert (await player.state())["status"] == "finished"
    assert await system.faults() == []


async def test_an_abandoned_match_keeps_its_place_whenever_its_time_runs_out(system, monkeypatch):
    answers = cycle([False, True, True])
    monkeypatch.setattr(AbandonedMatches, "has_time", property(lambda _: next(answers)))
    player = await system.guest()

    await abandon_practice(player)
    await system.settle()

    assert (await player.state())["status"] == "finished"


async def test_requests_for_a_record_take_turns_and_it_is_made_once(system, monkeypatch):
    player = await system.guest()
    await abandon_practice(player)
    get_record, at_once, made = TableApi.get_record, [0], []

    async def counting(api, request):
        at_once.append(at_once[-1] + 1)
        await asyncio.sleep(0.001)
        answer = await get_record(api, request)
        at_once.append(at_once[-1] - 1)
        return answer

    monkeypatch.setattr(TableApi, "get_record", counting)
    monkeypatch.setattr(
        "pisti_table.play.api.record_json", lambda log: made.append(1) or record.record_json(log)
    )

    await asyncio.gather(*(player.get("record") for _ in range(60)))

    assert (max(at_once), len(made)) == (1, 1)
