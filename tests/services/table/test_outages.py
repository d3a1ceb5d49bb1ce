"""Our downtime loses no play, and costs no player time or a seat."""

import pytest

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import GetStateRequest
from pisti_matchlog.state import rebuild
from pisti_table.hosting import leases
from pisti_table.log import store as log_store
from pisti_table_link.interface import Tables, calling_gateway
from tests.support.players import on_turn, play_out


def without_clock(state):
    return state | {"clock": None}


async def assert_turn_starts_afresh(system, player):
    before = (await player.state())["plays"]
    await system.advance(19.9)
    state = await player.state()
    assert (state["plays"], [seat["left"] for seat in state["seats"]]) == (before, [False] * 2)
    await system.advance(0.1)
    assert len((await player.state())["plays"]) == len(before) + 1


@pytest.mark.lengthy
async def test_a_restart_after_any_play_leaves_every_seat_as_it_was(start_system):
    system = await start_system(services=("accounts", "table", "matchmaking", "gateway"))
    people = await system.table(rules="cafe")

    for _ in range(50):
        await (await on_turn(people))[0].play()
        before = [without_clock(await person.state()) for person in people]
        await system.restart()
        assert [without_clock(await person.state()) for person in people] == before


async def test_an_hour_of_downtime_forfeits_nothing(system_on_either):
    player, _ = await on_turn(await system_on_either.table())
    await system_on_either.advance(15)

    await system_on_either.restart(down_seconds=3600)

    await assert_turn_starts_afresh(system_on_either, player)


async def test_clocks_run_after_a_restart_though_nobody_asks_for_the_table(system):
    player, _ = await system.table()
    await system.restart()

    await system.advance(45)

    entries = await system.databases["table"].read(log_store.read_log, player.table_id)
    assert rebuild(entries).status == "finished"


@pytest.mark.parametrize("frozen_seconds", [10, 600])
async def test_a_frozen_process_forfeits_nothing(system, frozen_seconds):
    player, _ = await on_turn(await system.table())

    await system.jump(frozen_seconds)

    await assert_turn_starts_afresh(system, player)


async def test_clocks_stop_while_no_gateway_is_linked(system):
    player, _ = await on_turn(await system.table())
    replica = system.runtime.client(Tables)

    replica.gateway_lost()
    await system.advance(60)
    replica.gateway_linked()

    await assert_turn_starts_afresh(system, player)


async def test_while_the_database_is_down_nothing_is_acknowledged_and_clocks_stop(system):
    player, _ = await on_turn(await system.table())
    play = {"card": (await player.state())["hand"][0], "request_id": "a"}
    system.databases["table"].is_down = True

    assert await player.refused("plays", **play) == (503, "unavailable")
    await system.advance(60)
    system.databases["table"].is_down = False

    assert (await player.state())["plays"] == []
    await assert_turn_starts_afresh(system, player)


async def test_a_play_whose_commit_was_in_doubt_is_made_once(system):
    player, _ = await on_turn(await system.table())
    play = {"card": (await player.state())["hand"][0], "request_id": "a"}
    system.databases["table"].loses_answers = True
    assert await player.refused("plays", **play) == (503, "unavailable")
    system.databases["table"].loses_answers = False

    await player.post("plays", **play)

    assert (await player.state())["plays"] == [play["card"]]


async def test_an_owner_that_was_replaced_can_write_nothing(system_on_either):
    player, _ = await on_turn(await system_on_either.table())
    card = (await player.state())["hand"][0]
    database = system_on_either.databases["table"]
    await leases.Leases(database, lambda lost, gained: None).take_all()

    assert await player.refused("plays", card=card, request_id="a") == (503, "unavailable")

    entries = await database.read(log_store.read_log, player.table_id)
    assert not any(isinstance(entry.event(), ev.CardPlayed) for entry in entries)


async def test_a_finished_match_is_read_back_from_its_log(system):
    people = await system.table()
    end, _ = await play_out(people)
    record = await people[0].get("record")

    await system.advance(120)
    assert system.metric("pisti_tables_in_memory") == 0

    assert without_clock(await people[0].state()) == without_clock(end)
    assert await people[0].get("record") == record


async def test_the_loss_of_a_gateway_gives_time_only_to_the_players_behind_it(system):
    replica, lost, sound = system.runtime.client(Tables), object(), object()

    async def on_turn_behind(gateway):
        player, _ = await on_turn(await system.table())
        replica.gateway_linked()
        calling_gateway.set(gateway)
        await replica.get_state(
            GetStateRequest(table_id=player.table_id, account_id=player.account_id)
        )
        return player

    players = [await on_turn_behind(lost), await on_turn_behind(sound)]
    await system.advance(15)

    replica.gateway_lost(lost)
    await system.settle()

    clocks = [(await player.state())["clock"] for player in players]
    assert [clock["deadline_ms"] - clock["now_ms"] for clock in clocks] == [20_000, 5000]
