import orjson
import pytest

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.bots_pb2 import BotPlay, BotTurn
from pisti_contracts.signals import BOT_PLAYS, BOT_TURNS
from pisti_matchlog.state import retrace
from pisti_rules.views import View
from pisti_table.log import store as log_store

WITHOUT_BOTS = ("accounts", "table", "matchmaking", "gateway")


async def until_a_bot_is_to_play(player):
    if (await player.state())["turn"] == 0:
        await player.play()
    return await player.state()


async def quick_match_with_a_bot(system):
    player = await system.guest()
    await player.queue()
    await player.seated_at()
    # With any seed, luck would now and then keep the bot from getting far ahead.
    await player.post("ready", client_seed="c0ffee")
    return player


async def steps_of(system, player):
    return list(retrace(await system.databases["table"].read(log_store.read_log, player.table_id)))


async def test_a_bot_is_sent_its_view_and_nothing_else(start_system):
    system = await start_system(services=WITHOUT_BOTS)
    turns = []
    system.runtime.bus.listen(BOT_TURNS, BotTurn, turns.append, group="bots")
    player = await (await system.guest()).practice()

    state = await until_a_bot_is_to_play(player)

    view = orjson.loads(turns[0].view_json)
    assert list(view) == list(View._fields)
    assert (view["seat"], view["plays"], len(view["hand"])) == (1, state["plays"], 4)
    assert not set(view["hand"]) & set(state["hand"])


async def test_if_the_bots_service_is_silent_the_table_plays_and_stops_waiting(start_system):
    system = await start_system(services=WITHOUT_BOTS)
    player = await (await system.guest()).practice()
    await until_a_bot_is_to_play(player)

    await system.advance(1.9)
    assert (await player.state())["turn"] == 1
    await system.advance(0.1)

    assert (await player.play_on())["status"] == "finished"


async def test_a_bots_answer_is_ignored_unless_it_holds_the_card(start_system):
    system = await start_system(services=WITHOUT_BOTS)
    player = await (await system.guest()).practice()
    state = await until_a_bot_is_to_play(player)

    answer = BotPlay(table_id=player.table_id, turn_seq=state["seq"], card=state["hand"][0])
    system.runtime.bus.signal(BOT_PLAYS, answer)
    await system.settle()

    assert await player.state() == state


async def test_a_bot_takes_its_time_as_a_person_would(start_system):
    system = await start_system(pace=1)
    player = await (await system.guest()).practice()
    await until_a_bot_is_to_play(player)

    await system.advance(0.5)
    assert (await player.state())["turn"] == 1
    await system.advance(3)
    assert (await player.state())["turn"] == 0


@pytest.mark.parametrize(("mark_bots", "mark"), [(False, None), (True, "medium")])
async def test_public_tables_mark_no_bot_unless_the_operator_says_so(start_system, mark_bots, mark):
    system = await start_system(bot_fill_seconds=0, mark_bots=mark_bots)

    state = await (await quick_match_with_a_bot(system)).state()

    bot = state["seats"][1 - state["seat"]]
    assert (bot["bot"], bot["name"] is None) == (mark, mark_bots)


@pytest.mark.parametrize("easing", [True, False])
async def test_only_a_bot_that_is_far_ahead_eases_off_and_the_log_says_so(start_system, easing):
    system = await start_system(bot_fill_seconds=0, bot_level="hard", bot_easing=easing)
    player = await quick_match_with_a_bot(system)

    def throw_away_jacks(state):
        return min(state["hand"], key=lambda card: card[:-1] == (state["pile"] or ["-"])[-1][:-1])

    seat = (await player.play_on(choose=throw_away_jacks))["seat"]

    steps = await steps_of(system, player)
    eased = [step for step in steps if isinstance(step.event, ev.CardPlayed) and step.event.eased]
    assert bool(eased) == easing
    for step in eased:
        assert step.event.level == "medium"
        assert step.before.totals[1 - seat] - step.before.totals[seat] >= 40
