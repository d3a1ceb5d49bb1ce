import asyncio
from itertools import cycle, islice

from pisti_contracts.table_pb2 import PlayRequest
from pisti_table.hosting.overload import Load
from pisti_table_link.interface import Tables
from tests.support.players import on_turn


def after(commits):
    load = Load(most_wait_ms=250)
    for second, (tables, waited_ms) in enumerate(commits):
        load.note_commit(tables, waited_ms, now_ms=1000 * second)
    return load.is_too_high


def test_a_queue_that_stands_for_five_seconds_is_overload():
    assert not after([(40, 300)] * 5)
    assert after([(40, 300)] * 6)


def test_one_prompt_commit_ends_it():
    assert not after([(40, 300)] * 9 + [(40, 250)] + [(40, 300)] * 3)


def test_a_slow_disk_under_one_table_is_not_overload():
    assert not after([(1, 900)] * 9)


async def begin_play(system, people):
    """Returns once the play waits for the disk, with the task that awaits its answer."""
    player, _ = await on_turn(people)
    state = await player.state()
    request = PlayRequest(
        table_id=player.table_id,
        account_id=player.account_id,
        card=state["hand"][0],
        request_id=str(state["seq"]),
    )
    playing = asyncio.create_task(system.client(Tables).play(request))
    await system.settle()
    return playing


async def play_on_a_slow_disk(system, commits):
    """Each commit takes a second. The first is of one table, and each later one of two."""
    tables = [await system.table() for _ in range(4)]
    disk, in_turn = system.databases["table"].writes_may_pass, cycle(tables)
    disk.clear()
    committing = [await begin_play(system, next(in_turn))]
    for queueing in [2] * (commits - 1) + [0]:
        queued = [await begin_play(system, people) for people in islice(in_turn, queueing)]
        await system.advance(1)
        disk.set()  # For the commit that is held, and not for the next.
        disk.clear()
        await asyncio.gather(*committing)
        committing = queued
    disk.set()
    return tables


async def test_under_overload_a_new_table_is_refused_and_the_running_ones_go_on(system):
    newcomer = await system.guest()

    tables = await play_on_a_slow_disk(system, commits=10)

    assert await newcomer.refused("/v1/practice", players=2) == (503, "unavailable")
    assert [len((await people[0].state())["plays"]) for people in tables] == [5, 5, 5, 4]


async def test_a_new_table_opens_again_once_a_commit_is_prompt(system):
    newcomer = await system.guest()
    tables = await play_on_a_slow_disk(system, commits=10)

    await (await begin_play(system, tables[0]))

    assert (await (await newcomer.practice()).state())["status"] == "playing"


async def test_a_burst_of_slow_commits_refuses_nobody(system):
    newcomer = await system.guest()

    await play_on_a_slow_disk(system, commits=6)

    assert (await (await newcomer.practice()).state())["status"] == "playing"
