"""What an idle player with an open line costs, and what a crowd that connects does to plays.

    python -m tests.benchmarks.line_idle [--players 2500] [--seconds 120] [--cluster]

The cost is what the server takes beyond what it took with no line open. Sessions are checked once a
minute, so give it whole minutes. Exits with 1 if a player costs more than the aim.
"""

import argparse
import asyncio
import sys
import time

from tests.benchmarks._measuring import resident_kb
from tests.benchmarks._ways import a_few_at_a_time, cores_used, guests, pids_of, running, spread
from tests.support.players import on_turn

AIM_MS, AIM_KB = 0.02, 15
WARM_UP = 100
# Until accounts has noted who came.
SETTLE_SECONDS = 7


async def time_plays(site, seconds):
    """Plays a card every tenth of a second, until it is cancelled."""
    while True:
        people = await site.table()
        for _ in range(48):
            player, _ = await on_turn(people)
            card = (await player.state())["hand"][0]
            began = time.perf_counter()
            await player.play(card)
            seconds.append(time.perf_counter() - began)
            await asyncio.sleep(0.1)


async def connect_at_once(site, crowd):
    plays, began = [], time.perf_counter()
    playing = asyncio.create_task(time_plays(site, plays))
    lines = await a_few_at_a_time(lambda one: one.open_line(wait=False), crowd, at_once=16)
    await asyncio.gather(*(line.started() for line in lines))
    playing.cancel()
    print(f"{len(crowd)} lines had all their views after {time.perf_counter() - began:.1f} s")
    print(f"a play meanwhile: {spread(plays)}")
    return lines


async def main(options):
    async with running(in_cluster=options.cluster) as site:
        crowd, gateway = await guests(site, options.players), pids_of(site)[-1]
        # So that what is made on first use is not taken for the lines' memory.
        for line in await connect_at_once(site, crowd[:WARM_UP]):
            await line.close()
        await asyncio.sleep(SETTLE_SECONDS)
        empty = await cores_used(site, asyncio.sleep(options.seconds / 4))
        empty_kb = resident_kb(gateway)

        lines = await connect_at_once(site, crowd)
        await asyncio.sleep(SETTLE_SECONDS)
        full = await cores_used(site, asyncio.sleep(options.seconds))
        kb = (resident_kb(gateway) - empty_kb) / len(lines)
        assert not any(line.socket.closed for line in lines)
    ms = 1000 * (full - empty) / len(lines)
    print(f"cores: {empty:.4f} with no line, {full:.4f} with {len(lines)}")
    print(f"a player: {ms:.4f} ms of CPU a second (aim {AIM_MS}), {kb:.1f} kB (aim {AIM_KB})")
    return int(ms > AIM_MS or kb > AIM_KB)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2500)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--cluster", action="store_true")
    sys.exit(asyncio.run(main(parser.parse_args())))
