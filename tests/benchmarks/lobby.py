"""What the lobby costs for each viewer, with 1,000 people online and with 10,000.

    python -m tests.benchmarks.lobby [--viewers 1000] [--online 1000 10000] [--seconds 40]

The viewers are players with real lines, who watch the counts and the open rooms. The rest of the
crowd is online with other gateways, and 40% of it is seated. The counts and the rooms change every
second. The cost is the CPU time beyond that of the same seconds with nobody watching. All runs in
this process on a clock that it moves, so the cost includes the clients' reading of the frames.
Exits with 1 if a viewer costs over 1.5 times as much in the largest crowd as in the smallest.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from functools import partial
from itertools import cycle
from pathlib import Path

from pisti_contracts.interfaces import LobbyService
from pisti_contracts.lobby_pb2 import Attendee, NoteAttendanceRequest
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.lobby import counts
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Standing
from pisti_matchmaking.schema import accounts, claims
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_platform.ids import new_id
from pisti_platform.open_files import allow_most_open_files
from pisti_platform.storage.database import Transaction
from tests.benchmarks._ways import a_few_at_a_time, guests
from tests.support.system import System

AIM = 1.5
VIEWS = ("lobby", "open_rooms")
ROOMS, SEATED_SHARE, REPEAT_SECONDS, READS, REQUESTS = 20, 0.4, 15, 10, 1000


class Crowd:
    """Those who are online with other gateways."""

    def __init__(self, system):
        self._system = system
        self._people = []

    def __len__(self):
        return len(self._people)

    async def grow_to(self, size):
        now_ms, seats, known = self._system.clock.now_ms(), [], []
        for number in range(size - len(self)):
            self._people.append(person := Attendee(account_id=self._new_id()))
            known.append((person.account_id, *Standing()))
            if number % 10 < 10 * SEATED_SHARE:
                person.table_id = self._new_id()
                seat = (person.account_id, Kind.SEAT.value, person.table_id, 0, "2:classic:", False)
                seats.append(tuple(Claim(*seat, now_ms, now_ms, 25)))
        database = self._system.databases["matchmaking"]
        await database.write(Transaction.insert_rows, accounts, known)
        await database.write(Transaction.insert_rows, claims, seats)
        for start in range(0, len(self), 1000):
            await self._say(self._people[start : start + 1000])
        await self.report()

    async def report(self):
        request = NoteAttendanceRequest(gateway="another", vouches_for=len(self))
        assert (await self._system.client(LobbyService).note_attendance(request)).is_vouched

    async def add_one(self):
        self._people.append(Attendee(account_id=self._new_id()))
        await self._say(self._people[-1:])

    async def _say(self, present):
        request = NoteAttendanceRequest(gateway="another", present=present)
        await self._system.client(LobbyService).note_attendance(request)

    def _new_id(self):
        return new_id(self._system.clock.now_ms(), self._system.random)


async def cpu_ms(work):
    gc.collect()
    gc.disable()
    began = time.process_time()
    await work
    gc.enable()
    return 1000 * (time.process_time() - began)


async def live(system, crowd, rooms, lines, seconds):
    for second in range(seconds):
        if second % REPEAT_SECONDS == 0:
            await crowd.report()
        await crowd.add_one()
        host, path = next(rooms)
        for is_open in (False, True):
            await host.call("PUT", f"{path}/listing", {"open_to_all": is_open})
        await system.advance(1)
    # Until every frame has been read.
    await asyncio.gather(*(line.drain() for line in lines))


async def ask_for(lines, kind):
    for line in lines:
        line.frames.clear()
        for view in VIEWS:
            await line.send(type=kind, view=view)
        await line.drain()


async def measure(system, crowd, rooms, lines, seconds):
    """Gives the milliseconds of CPU a second that a viewer costs."""
    await ask_for(lines, "unwatch")
    unwatched = await cpu_ms(live(system, crowd, rooms, lines, seconds))
    await ask_for(lines, "watch")
    watched = await cpu_ms(live(system, crowd, rooms, lines, seconds))
    frames = sum(frame["type"] in VIEWS for frame in lines[0].frames)
    ms = (watched - unwatched) / seconds / len(lines)

    visitor, now = (
        system.visitor(),
        Moment(system.clock.now_ms(), system.random, MatchmakingSettings()),
    )
    count = partial(system.databases["matchmaking"].read, counts.count)
    read = await cpu_ms(a_few_at_a_time(count, [now] * READS, at_once=1))
    asked = await cpu_ms(a_few_at_a_time(visitor.get, ["/v1/lobby"] * REQUESTS))
    print(
        f"{lines[0].latest('lobby')['online']} online: a viewer costs {ms:.4f} ms of CPU a second, "
        f"for {frames} frames. The shared read takes {read / READS:.1f} ms, "
        f"and GET /v1/lobby {asked / REQUESTS:.2f} ms"
    )
    return ms


async def main(options):
    allow_most_open_files()
    with tempfile.TemporaryDirectory() as folder:
        await (system := System(Path(folder))).start()
        viewers, crowd, rooms, costs = await guests(system, options.viewers), Crowd(system), [], []
        for host in viewers[:ROOMS]:
            room = await host.post("/v1/rooms", players=4, open_to_all=True)
            rooms.append((host, f"/v1/rooms/{room['code']}"))
        lines = await a_few_at_a_time(lambda one: one.open_line(), viewers, at_once=16)
        for online in sorted(options.online):
            await crowd.grow_to(online - len(viewers))
            costs.append(await measure(system, crowd, cycle(rooms), lines, options.seconds))
        await system.stop()
        await system.close()
    print(f"the largest crowd against the smallest: {costs[-1] / costs[0]:.2f} (aim {AIM})")
    return int(costs[-1] > AIM * costs[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=1000)
    parser.add_argument("--online", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--seconds", type=int, default=40)
    sys.exit(asyncio.run(main(parser.parse_args())))
