"""Plays that come by socket, which have no task of their own."""

import asyncio
import math

import pytest

from pisti_contracts.table_pb2 import GetSeatingRequest, OpenRequest, PlayRequest
from pisti_gateway.websocket.connection import Connection
from pisti_platform.ids import new_id
from pisti_platform.refusals import Refusal
from pisti_table.log import store
from pisti_table.play import live_table
from pisti_table_link.interface import Tables
from tests.support.players import on_turn, until


async def offer(system, player, card, request_id, deadline=math.inf):
    """Gives the list that the answer will be put in: a seq, or a refusal's code."""
    answers = []

    def answer(outcome):
        answers.append(outcome.code if isinstance(outcome, Refusal) else outcome)

    request = PlayRequest(
        table_id=player.table_id, account_id=player.account_id, card=card, request_id=request_id
    )
    assert system.client(Tables).offer_play(request, deadline, answer)
    return answers


async def first_card(player):
    return (await player.state())["hand"][0]


async def test_a_play_is_answered_only_once_it_is_on_disk_and_so_is_its_repeat(system):
    player, _ = await on_turn(await system.table())
    card, disk = await first_card(player), system.databases["table"].writes_may_pass
    disk.clear()

    answers = [await offer(system, player, card, "one") for _ in range(2)]
    await system.settle()
    assert answers == [[], []]
    disk.set()
    await system.settle()

    state = await player.state()
    assert (answers, state["plays"]) == ([[state["seq"]]] * 2, [card])


async def test_a_tables_plays_are_decided_in_the_order_in_which_they_came(system):
    player, other = await on_turn(await system.table())
    mine, theirs = (await player.state())["hand"], await first_card(other)
    seq = (await player.state())["seq"]

    plays = [(player, mine[0]), (player, mine[1]), (other, theirs), (player, mine[2])]
    answers = [await offer(system, who, card, card) for who, card in plays]
    await system.settle()

    assert answers == [[seq + 1], ["not_your_turn"], [seq + 2], [seq + 3]]


async def test_a_play_whose_deadline_passed_in_the_queue_is_not_made(system):
    player, _ = await on_turn(await system.table())

    answers = await offer(system, player, await first_card(player), "late", deadline=0)
    await system.settle()

    assert (answers, (await player.state())["plays"]) == (["unavailable"], [])


async def test_nothing_is_decided_on_a_copy_whose_commit_is_in_doubt(system):
    player, _ = await on_turn(await system.table())
    hand = (await player.state())["hand"]
    system.databases["table"].loses_answers = True

    answers = [await offer(system, player, card, card) for card in hand[:2]]
    await system.settle()
    system.databases["table"].loses_answers = False

    assert answers == [["unavailable"]] * 2
    assert (await player.state())["plays"] == hand[:1]


@pytest.mark.parametrize("where", ["run", "frames"])
async def test_a_fault_at_one_table_stops_no_other_in_its_batch(system, logged, monkeypatch, where):
    broken, sound = [(await on_turn(await system.table()))[0] for _ in range(2)]
    await (await broken.connect()).next("state")
    cards, works = [await first_card(one) for one in (broken, sound)], getattr(live_table, where)

    def fail_once(*_, **__):
        monkeypatch.setattr(live_table, where, works)
        raise KeyError("JS")

    monkeypatch.setattr(live_table, where, fail_once)
    answers = [await offer(system, *play, "a") for play in zip((broken, sound), cards, strict=True)]
    await system.settle()

    assert answers == [["unavailable"], [(await sound.state())["seq"]]]
    fault = logged.pop()
    assert (fault["error"], "JS" in fault.values()) == ("KeyError", False)


async def test_plays_by_socket_start_no_task_each(system):
    players = [(await on_turn(await system.table()))[0] for _ in range(6)]
    cards = [await first_card(player) for player in players]
    streams = [await player.connect() for player in players]
    await system.settle()
    system.databases["table"].writes_may_pass.clear()
    before = len(asyncio.all_tasks())

    for stream, card in zip(streams, cards, strict=True):
        await stream.send(type="play", card=card, request_id="a")
    await system.settle()

    assert len(asyncio.all_tasks()) <= before + 1
    system.databases["table"].writes_may_pass.set()
    for stream in streams:
        played = await stream.next("card_played")
        assert await stream.next() == {"type": "ack", "request_id": "a", "seq": played["seq"]}


async def test_a_sockets_next_frame_waits_for_the_answer_to_its_play(system):
    player, _ = await on_turn(await system.table())
    stream = await player.connect()
    await stream.next("state")

    await stream.send(type="play", card=await first_card(player), request_id="a")
    await stream.send(type="dance")

    assert [(await stream.next())["type"] for _ in range(3)] == ["card_played", "ack", "refusal"]


@pytest.mark.parametrize(
    "change",
    [
        {"seq": True},
        {"seq": -1},
        {"seq": 2**31},
        {"seq": 1.0},
        {"request_id": "x" * 65},
        {"card": 7},
    ],
)
async def test_a_socket_refuses_a_malformed_play_as_the_route_does(system, change):
    player, _ = await on_turn(await system.table())
    stream = await player.connect()
    play = {"card": await first_card(player), "request_id": "a"} | change

    await stream.send(type="play", **play)

    refusal = await stream.next("refusal")
    assert (422, refusal["code"]) == await player.refused("plays", **play)
    assert [refusal["field"]] == list(change)


async def test_a_player_who_is_back_before_being_marked_away_is_not_left_away(system):
    player, other = await on_turn(await system.table())
    first, database = await player.connect(), system.databases["table"]
    await system.settle()
    database.writes_may_pass.clear()
    await first.close()

    async def is_held():
        return database.held_writes

    await until(is_held)
    await (await player.connect()).next("state")
    database.writes_may_pass.set()
    await system.settle()

    assert [seat["away"] for seat in (await other.state())["seats"]] == [False, False]


async def test_a_play_costs_one_write_for_each_seat(system, monkeypatch):
    people = await on_turn(await system.table())
    card, streams = await first_card(people[0]), [await person.connect() for person in people]
    await system.settle()
    writers, write = [], Connection._write

    def count(connection, data):
        writers.append(connection)
        write(connection, data)

    monkeypatch.setattr(Connection, "_write", count)
    await streams[0].send(type="play", card=card, request_id="a")

    for stream in streams:
        await stream.next("card_played")
    await streams[0].next("ack")
    assert len(writers) == len(set(writers)) == 2


async def test_a_play_shares_its_commit_with_only_a_few_of_a_crowds_new_tables(system, monkeypatch):
    player, _ = await on_turn(await system.table())
    card, tables, commits = await first_card(player), system.client(Tables), []
    spec = (await tables.get_seating(GetSeatingRequest(table_id=player.table_id))).spec
    append = store.append

    def note(transaction, appends):
        commits.append([one.table_id for one in appends])
        return append(transaction, appends)

    async def open_another():
        request = OpenRequest(spec=spec)
        request.spec.table_id = new_id(system.clock.now_ms(), system.random)
        await tables.open(request)

    monkeypatch.setattr(store, "append", note)
    (disk := system.databases["table"].writes_may_pass).clear()
    opening = asyncio.gather(*(open_another() for _ in range(90)))
    await system.settle()
    await offer(system, player, card, "one")
    disk.set()
    await opening

    assert player.table_id in commits[1]
    assert (max(map(len, commits)), sum(map(len, commits))) == (21, 91)
