"""GET /v1/tables/{id}/analysis"""

import json

import pytest

from pisti_contracts.table_pb2 import GetRecordRequest
from pisti_table_link.interface import Tables
from tests.services.cli.invocation import pisti
from tests.support.players import on_turn, play_out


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


async def test_a_player_is_not_blamed_for_cards_that_a_time_out_or_a_bot_played(system):
    people = await system.table()
    player, other = await on_turn(people)
    await player.play()
    await other.play()
    await system.advance(20)
    await player.post("leave")
    await other.post("leave")
    await system.settle()

    analysis = await player.get("analysis")

    own, timed_out, *rest = (play for hand in analysis["hands"] for play in hand["plays"])
    assert (own["played_by"], timed_out["played_by"]) == ("player", "timeout")
    assert {(play["played_by"], play["grade"], play["points_lost"]) for play in rest} == {
        ("bot", "forced", 0)
    }
    assert analysis["choices"] == (own["grade"] != "forced")
    assert analysis["points_lost"] == analysis["split"]["own_loss"] == own["points_lost"]
    assert analysis["mistakes"] in ([], [own])


async def test_a_record_says_who_played_only_the_callers_own_cards(system):
    player = await (await system.guest()).practice(4, level="easy")
    await player.post("leave")

    asked = GetRecordRequest(table_id=player.table_id, account_id=player.account_id)
    answer = await system.client(Tables).get_record(asked)

    assert len(answer.unchosen) == 12 * len(json.loads(answer.json)["hands"])


@pytest.mark.parametrize("is_over", [False, True])
async def test_a_stranger_gets_no_analysis(system, is_over):
    player, stranger = await (await system.guest()).practice(level="easy"), await system.guest()
    if is_over:
        await player.post("leave")
    stranger.table_id = player.table_id

    assert (await stranger.call("GET", "analysis")).status in (403, 404)
