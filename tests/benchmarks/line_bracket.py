"""What it costs when the 256 players of a knock-out all watch it, and how soon each is called.

    python -m tests.benchmarks.line_bracket [--seconds 60] [--cluster]

Each watches the tournament, its bracket and its places. A match of the first round is forfeited
every 2 s, which is about how fast real ones end. The cost is what the server takes beyond what it
takes for the same forfeits with no line open. Exits with 1 if that is more than the aim.
"""

import argparse
import asyncio
import sys
import time

from tests.benchmarks._ways import a_few_at_a_time, cores_used, guests, running, spread
from tests.services.integrity.office import PASSWORD, sign_in

AIM_CORES = 0.05
PLAYERS = 256
MATCH_SECONDS = 2
ENTER_SECONDS = 25
SETTLE_SECONDS = 30


async def announce(site):
    made = await site.command("admin", "create-admin", "root", stdin=PASSWORD)
    assert made.returncode == 0, made.stderr
    starts_at = time.time() + ENTER_SECONDS
    terms = {"key": "cup", "format": "knockout", "starts_at_ms": round(1000 * starts_at)}
    cup = await (await sign_in(site, "root")).post("/v1/staff/tournaments", **terms)
    return cup["tournament_id"], starts_at


async def watching(player, cup):
    line = await player.open_line()
    for view in ("tournament", "bracket", "places"):
        await line.watch(view, cup)
    return line


async def seconds_to_call(line):
    """From when the league made the call."""
    while (notice := await line.notice())["kind"] != "tournament_call":
        pass
    return time.time() - notice["at_ms"] / 1000


async def forfeit(leavers, count):
    for _ in range(count):
        await asyncio.gather(next(leavers).post("leave"), asyncio.sleep(MATCH_SECONDS))


async def main(options):
    async with running(in_cluster=options.cluster) as site:
        people = await guests(site, PLAYERS)
        cup, starts_at = await announce(site)
        await a_few_at_a_time(lambda one: one.post(f"/v1/tournaments/{cup}/entry"), people)
        lines = await a_few_at_a_time(lambda one: watching(one, cup), people)
        assert time.time() < starts_at, "the machine is too busy"
        calls = await asyncio.gather(*map(seconds_to_call, lines))
        print(f"{PLAYERS} calls at once, at the draw: {spread(calls)}")
        await asyncio.sleep(SETTLE_SECONDS)
        for one, line in zip(people, lines, strict=True):
            one.table_id = (await line.shows("queue", lambda queue: queue["table_id"]))["table_id"]
        leavers = iter({one.table_id: one for one in people}.values())
        matches = options.seconds // MATCH_SECONDS

        watched = await cores_used(site, forfeit(leavers, matches))
        bracket = await people[0].get(f"/v1/tournaments/{cup}/bracket")
        assert sum(one["status"] == "decided" for one in bracket["matches"]) == matches
        await lines[0].shows("bracket", lambda shown: shown == bracket, cup)
        await asyncio.gather(*(line.close() for line in lines))
        await asyncio.sleep(5)
        unwatched = await cores_used(site, forfeit(leavers, matches))
    print(f"cores: {unwatched:.3f} with no line, {watched:.3f} with all watching")
    print(f"the watchers: {watched - unwatched:.3f} of a core (aim {AIM_CORES})")
    return int(watched - unwatched > AIM_CORES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, choices=range(2, 129), metavar="2..128")
    parser.add_argument("--cluster", action="store_true")
    sys.exit(asyncio.run(main(parser.parse_args())))
