"""A crowd joins a queue at once, while other tables play: python -m tests.benchmarks.rush

First guests join Quick Play, then members join Kahvehane. The time runs from the first request
until the last player has been told of an open table. Exits with 1 if an aim is missed.
"""

import argparse
import asyncio
import gc
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack

import orjson

from tests.benchmarks._measuring import cpu_seconds
from tests.benchmarks._running_tables import running_tables
from tests.benchmarks._ways import a_few_at_a_time, guests, pids_of, running

AIM_SECONDS, AIM_P99_MS = 3, 100
GIVE_UP_SECONDS = 60
POLL_SECONDS = 0.5
CHOICES = {"quick": {"players": 2}, "lounge": {"players": 2, "lounge": "kahvehane"}}


class Joiner:
    """Speaks HTTP by hand, as the crowd must cost far less than the server that it measures."""

    def __init__(self, player, line, reader, writer):
        self._token, self._line, self._reader, self._writer = player.token, line, reader, writer

    @classmethod
    async def connect(cls, player, line):
        host, port = player.site.url.removeprefix("http://").split(":")
        return cls(player, line, *await asyncio.open_connection(host, port))

    async def join(self, choice):
        """Gives `seated`, or what kept them from it."""
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                answer = await self._ask("POST", orjson.dumps(choice))
                while answer.get("ticket"):
                    if self._line:
                        await self._line.shows("queue", lambda view: view["table_id"])
                    else:
                        await asyncio.sleep(POLL_SECONDS)
                    answer = await self._ask("GET")
        except TimeoutError:
            return "still waiting"
        return "seated" if answer.get("table_id") else (answer.get("dropped") or answer)["code"]

    async def close(self):
        self._writer.close()
        if self._line:
            await self._line.close()

    async def _ask(self, method, body=b""):
        self._writer.write(
            f"{method} /v1/queue HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
            f"Authorization: Bearer {self._token}\r\n\r\n".encode()
            + body
        )
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.partition(b"content-length:")[2].partition(b"\r")[0])
        return orjson.loads(await self._reader.readexactly(length))


async def rush(site, name, options):
    if name == "lounge":
        crowd = await a_few_at_a_time(lambda _: site.sign_up(), range(options.players))
    else:
        crowd = await guests(site, options.players)
    lines = [None] * len(crowd)
    if options.lines:
        lines = await a_few_at_a_time(lambda player: player.open_line(), crowd)
    async with running_tables(site, options.tables) as plays, AsyncExitStack() as connections:
        joiners = [await Joiner.connect(*pair) for pair in zip(crowd, lines, strict=True)]
        for joiner in joiners:
            connections.push_async_callback(joiner.close)
        gc.freeze()
        began, cpu_before = time.monotonic(), sum(map(cpu_seconds, pids_of(site)))
        outcomes = Counter(await asyncio.gather(*(one.join(CHOICES[name]) for one in joiners)))
        ended, cpu = time.monotonic(), sum(map(cpu_seconds, pids_of(site))) - cpu_before
    # What follows the seating, such as the consumers' work, must not stall the tables either.
    waits_ms = sorted(1000 * wait for due, wait in plays if due + wait >= began)
    p99_ms = waits_ms[len(waits_ms) * 99 // 100]
    print(
        f"{name}: {dict(outcomes)} in {ended - began:.1f} s (aim: all, in {AIM_SECONDS} s), "
        f"for {cpu:.1f} s of the server's CPU. Running tables: p99 {p99_ms:.0f} ms "
        f"(aim: {AIM_P99_MS}), worst {waits_ms[-1]:.0f} ms, of {len(waits_ms)} plays",
        flush=True,
    )
    is_all = outcomes["seated"] == len(crowd)
    return is_all and ended - began <= AIM_SECONDS and p99_ms < AIM_P99_MS


async def main(options):
    async with running(in_cluster=options.cluster) as site:
        # In a cluster the first stake waits for Kafka's groups to form.
        first = [await Joiner.connect(await site.sign_up(), None) for _ in range(2)]
        await asyncio.gather(*(one.join(CHOICES["lounge"]) for one in first))
        await asyncio.gather(*(one.close() for one in first))
        met = [await rush(site, name, options) for name in options.queues]
        audit = await site.audit()
    print(f"audit: {'passed' if audit.returncode == 0 else audit.stdout + audit.stderr}")
    return int(not all(met) or audit.returncode != 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, nargs="?", default=1000, help="an even number")
    parser.add_argument("--cluster", action="store_true")
    parser.add_argument("--queues", nargs="+", choices=CHOICES, default=list(CHOICES))
    parser.add_argument("--tables", type=int, default=100, help="each plays a card a second")
    parser.add_argument(
        "--lines", action="store_true", help="wait on a line, as the web client does, and not poll"
    )
    sys.exit(asyncio.run(main(parser.parse_args())))
