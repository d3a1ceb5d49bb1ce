"""A gRPC caller gets a seat's state as a message, beside the JSON."""

import orjson

from pisti_contracts import table_pb2 as pb
from pisti_contracts.interfaces import MatchLogService
from pisti_contracts.table_link_pb2 import WatchRequest
from pisti_platform.messages import message_json
from pisti_table_link.interface import Tables


class Deaf:
    def push(self, frame, seq): ...

    def end(self, reason): ...


async def state_of(system, player, **choices):
    request = pb.GetStateRequest(table_id=player.table_id, account_id=player.account_id, **choices)
    return (await system.client(Tables).get_state(request)).state


def filled(shown):
    """Without the nulls, empty strings and empty lists, which a message cannot tell apart."""
    if isinstance(shown, dict):
        return {key: filled(one) for key, one in shown.items() if one not in (None, "", [])}
    return [filled(one) for one in shown] if isinstance(shown, list) else shown


def assert_agrees(state):
    assert filled(message_json(state.typed)) == filled(orjson.loads(state.json))


async def test_the_message_says_what_the_json_says_from_start_to_end(system):
    player = await (await system.guest()).practice(4, rules="cafe", level="easy", dealt=False)
    starting = await state_of(system, player)
    await player.send_seed()
    shown = await player.play_on(plays=15)
    playing = await state_of(system, player)
    await player.post("leave")
    await system.settle()
    finished = await state_of(system, player)
    asked = pb.GetPastStateRequest(table_id=player.table_id, position=20, seat=1)
    past = (await system.client(MatchLogService).get_past_state(asked)).state

    for state in (starting, playing, finished, past):
        assert_agrees(state)
    assert (starting.typed.status, starting.typed.mode) == (
        pb.TABLE_STATUS_STARTING,
        pb.MODE_PRACTICE,
    )
    assert not starting.typed.HasField("dealer")
    assert (playing.typed.hand, len(playing.typed.sheets)) == (shown["hand"], 1)
    assert finished.typed.result.HasField("winner")


async def test_a_seat_that_pledged_nothing_has_an_empty_hash(system):
    pledger, other = await system.table(dealt=False)
    await pledger.send_seed()
    await other.state()
    await system.advance(5)

    state = await state_of(system, pledger)

    assert orjson.loads(state.json)["seed_hashes"][1] is None
    assert [len(one) for one in state.typed.seed_hashes] == [64, 0]


async def test_a_void_table_has_its_reason_and_no_winner(system):
    leaver, stayer = await system.table(dealt=False)
    await leaver.post("leave")

    result = (await state_of(system, stayer)).typed.result

    assert (result.void_reason, result.HasField("winner")) == (pb.VOID_REASON_LEFT_EARLY, False)


async def test_a_watch_begins_with_the_message_too(system):
    player, _ = await system.table()
    request = WatchRequest(table_id=player.table_id, account_id=player.account_id)

    watch, unwatch = await system.client(Tables).watch(request, Deaf())
    unwatch()

    assert_agrees(watch.state)


async def test_the_gateway_and_chat_have_no_message_made(system, monkeypatch):
    made = []
    monkeypatch.setattr("pisti_table.play.api.add_typed", made.append)
    player, _ = await system.table()

    await player.state()
    await (await player.connect()).close()
    await player.post("chat", text="selam")
    await player.get("voice")

    assert made == []
    assert [await state_of(system, player)] == made
