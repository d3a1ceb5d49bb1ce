"""GET /v1/tables/{id}/analysis"""

import json

import pytest

from tests.services.cli.invocation import pisti
from tests.support.players import play_out


@pytest.mark.lengthy
async def test_a_player_is_told_of_their_own_cards_what_the_command_says_of_the_record(system):
    people = await system.table()
    await play_out(people)
    record = await people[0].get("record")

    answers = [await person.get("analysis") for person in people]

    _, out, _ = pisti("replay", "-", "--analyse", "--json", stdin=json.dumps(record).encode())
    assert answers == json.loads(out)["analysis"]
    for seat, answer in enumerate(answers):
        assert answer["seat"] == seat
        for review, hand in zip(answer["hands"], record["hands"], strict=True):
            assert len(review["plays"]) == 24
            assert all(hand["plays"][play["play"] - 1] == play["card"] for play in review["plays"])


async def test_there_is_no_analysis_of_a_running_match_even_for_one_who_left(system):
    leaver, stayer = await system.table()
    await leaver.post("leave")

    assert (await stayer.call("GET", "analysis")).refusal == (409, "match_not_over")
    assert (await leaver.call("GET", "analysis")).refusal == (409, "match_not_over")


async def test_one_who_left_has_the_analysis_once_the_match_is_over(system):
    player = await (await system.guest()).practice(level="easy")
    await player.post("leave")
    await system.settle()

    assert (await player.get("analysis"))["seat"] == 0


@pytest.mark.parametrize("is_over", [False, True])
async def test_a_stranger_gets_no_analysis(system, is_over):
    player, stranger = await (await system.guest()).practice(level="easy"), await system.guest()
    if is_over:
        await player.post("leave")
    stranger.table_id = player.table_id

    assert (await stranger.call("GET", "analysis")).status in (403, 404)
