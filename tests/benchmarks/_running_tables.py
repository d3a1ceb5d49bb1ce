"""Tables that play a card a second in a process of their own, and time each play."""

import asyncio
import gc
import multiprocessing
import time
from contextlib import asynccontextmanager

from tests.benchmarks._ways import a_few_at_a_time
from tests.support.players import Site

_AFTERMATH_SECONDS = 1


@asynccontextmanager
async def running_tables(site, count):
    """Gives a list. At the end it has when each play was due, and how long it took from then."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(site.url, count, theirs), daemon=True)
    process.start()
    theirs.close()
    plays = []
    try:
        await asyncio.to_thread(ours.recv)
        yield plays
        await asyncio.sleep(_AFTERMATH_SECONDS)
        ours.send("stop")
        plays += await asyncio.to_thread(ours.recv)
    finally:
        process.kill()
        process.join()


def _run(url, count, pipe):
    asyncio.run(_play_all(url, count, pipe))


async def _play_all(url, count, pipe):
    site, plays, stop = Site(url), [], asyncio.Event()

    async def sit_down(_):
        return [await person.connect() for person in await site.table()]

    tables = await a_few_at_a_time(sit_down, range(count))
    gc.disable()
    began = time.monotonic()
    async with asyncio.TaskGroup() as playing:
        for number, streams in enumerate(tables):
            playing.create_task(_play(streams, began + number / count, plays, stop))
        await asyncio.sleep(1)
        pipe.send("playing")
        await asyncio.to_thread(pipe.recv)
        stop.set()
    pipe.send(plays)


async def _play(streams, first_at, plays, stop):
    """To the end of the hand at most."""
    state = (await streams[0].next("state"))["state"]
    hands = [state["hand"], (await streams[1].next("state"))["state"]["hand"]]
    turn = state["turn"]
    for number in range(47):
        await asyncio.sleep((due := first_at + number) - time.monotonic())
        if stop.is_set():
            return
        await streams[turn].send(type="play", card=hands[turn].pop(), request_id=str(number))
        for hand, stream in zip(hands, streams, strict=True):
            hand += (await stream.next("card_played")).get("hand", [])
        plays.append((due, time.monotonic() - due))
        turn = 1 - turn
