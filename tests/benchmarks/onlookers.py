"""What a crowd of onlookers at one table adds to its players' p99.

    python -m tests.benchmarks.onlookers [--onlookers 1000] [--plays 500] [--cluster]

A play is timed from when it is sent until the opponent sees it. Plays come at random moments, 20 a
second, so most fall while the last one is still going out to the crowd. Rounds without and with the
crowd take turns. The crowd is a process of its own, which yields to the players and the server.
It exits with 1 if the crowd adds more than the aim.
"""

import argparse
import asyncio
import multiprocessing
import os
import sys
import time
from contextlib import asynccontextmanager
from random import Random

import uvloop
from yarl import URL

from pisti_platform.open_files import allow_most_open_files
from tests.benchmarks._ways import a_few_at_a_time, guests, running

AIM_MS = 5
PLAYS_A_SECOND = 20
# Three hands, which never end a match.
PLAYS_A_ROUND = 144
# A masked pong with no payload, sent unasked.
PONG = b"\x8a\x80\0\0\0\0"


class Onlooker(asyncio.Protocol):
    """It only counts cards, so that the crowd's own work is small."""

    def __init__(self):
        self.is_in = asyncio.Event()
        self.received = bytearray()

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.received += data
        self.is_in.set()
        if data.endswith(b"\x89\0"):
            self.transport.write(PONG)


async def look_on(url, token):
    loop = asyncio.get_running_loop()
    transport, onlooker = await loop.create_connection(Onlooker, url.host, url.port)
    transport.write(
        f"GET {url.path} HTTP/1.1\r\nHost: {url.authority}\r\nAuthorization: Bearer {token}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: b25sb29rZXJzIGFyZSBpbg==\r\n\r\n".encode()
    )
    await onlooker.is_in.wait()
    assert onlooker.received.startswith(b"HTTP/1.1 101"), onlooker.received
    return onlooker


def be_the_crowd(url, tokens, pipe):
    async def watch():
        crowd = await a_few_at_a_time(lambda token: look_on(URL(url), token), tokens)
        pipe.send("in")
        await asyncio.to_thread(pipe.recv)
        pipe.send(min(one.received.count(b'"card_played"') for one in crowd))

    os.nice(19)
    allow_most_open_files()
    uvloop.run(watch())


@asynccontextmanager
async def watched(url, tokens):
    """Checks at the end that every onlooker was sent every card."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    crowd = context.Process(target=be_the_crowd, args=(url, tokens, theirs), daemon=True)
    crowd.start()
    theirs.close()
    try:
        await asyncio.to_thread(ours.recv)
        yield
        await asyncio.sleep(2)
        ours.send("count")
        assert (seen := await asyncio.to_thread(ours.recv)) == PLAYS_A_ROUND, f"one saw {seen}"
    finally:
        crowd.kill()
        await asyncio.to_thread(crowd.join)


async def timed_plays(people, random):
    streams = [await person.connect() for person in people]
    states = [(await stream.next("state"))["state"] for stream in streams]
    hands, turn, seconds = [state["hand"] for state in states], states[0]["turn"], []
    for number in range(PLAYS_A_ROUND):
        await asyncio.sleep(random.uniform(0, 2 / PLAYS_A_SECOND))
        began = time.perf_counter()
        await streams[turn].send(type="play", card=hands[turn].pop(), request_id=str(number))
        frames = {1 - turn: await streams[1 - turn].next("card_played")}
        seconds.append(time.perf_counter() - began)
        frames[turn] = await streams[turn].next("card_played")
        for seat, frame in frames.items():
            news = await streams[seat].next("hand_dealt") if frame["turn"] is None else frame
            hands[seat], turn = list(news.get("hand", hands[seat])), news["turn"]
    for stream in streams:
        await stream.close()
    return seconds


def percentile_ms(seconds, share):
    return 1000 * sorted(seconds)[int(share * len(seconds))]


async def main(options):
    random, alone, with_crowd = Random(0), [], []
    async with running(in_cluster=options.cluster) as site:
        tokens = [guest.token for guest in await guests(site, options.onlookers)]
        while len(alone) < options.plays:
            alone += await timed_plays(await site.table(target=151), random)
            people = await site.table(target=151, allows_onlookers=True)
            async with watched(f"{site.url}/v1/watch/{people[0].table_id}/stream", tokens):
                with_crowd += await timed_plays(people, random)
    for name, seconds in (("no onlookers", alone), (f"{len(tokens)} onlookers", with_crowd)):
        p50, p99 = (percentile_ms(seconds, share) for share in (0.5, 0.99))
        print(f"{name:16} p50 {p50:5.1f} ms, p99 {p99:5.1f} ms, of {len(seconds)} plays")
    added_ms = percentile_ms(with_crowd, 0.99) - percentile_ms(alone, 0.99)
    print(f"added to the p99: {added_ms:.1f} ms (aim: {AIM_MS} ms)")
    return added_ms > AIM_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--onlookers", type=int, default=1000)
    parser.add_argument("--plays", type=int, default=500)
    parser.add_argument("--cluster", action="store_true")
    sys.exit(uvloop.run(main(parser.parse_args())))
