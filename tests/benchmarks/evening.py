"""How many people one core holds: python -m tests.benchmarks.evening [--people N] [--seconds 25]

`pisti up` is held to one core, and the crowd of `pisti loadtest --crowd` to another. The crowd is
as large as the limit on open files allows. It then acts faster, up to the work of the aim, or
slower, until the most that is held is found. Exits with 1 if the aim is missed.
"""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
from pathlib import Path

import uvloop

from pisti_cli.loadtest import report
from pisti_cli.loadtest.crowd.evening import AIM_MS, Evening
from pisti_cli.loadtest.crowd.plan import CrowdPlan
from pisti_cli.loadtest.run import RARELY
from pisti_gateway.http.limits import Limits
from pisti_gateway.settings import GatewaySettings
from pisti_platform.open_files import allow_most_open_files
from tests.benchmarks import _measuring as measuring
from tests.support.clock import ManualClock
from tests.support.processes import PistiUp

AIM_PEOPLE = 15_000
# Every limit is on, and each person has an address. With no pauses, head starts take less time.
SETTINGS = {"PISTI_PACE": "0", "PISTI_TRUSTED_PROXIES": "127.0.0.1"}
_SOCKETS_A_PERSON = 1.6
_SLOWER = (0.85, 0.7, 0.55)
# For the consumers to work off what the gathering left.
_SETTLING_SECONDS = 15


def most_that_fit():
    allow_most_open_files()
    sockets = Limits(GatewaySettings(), ManualClock()).sockets_in_all
    return int(sockets / _SOCKETS_A_PERSON) // 100 * 100


async def show_progress(evening):
    while True:
        await asyncio.sleep(20)
        print(f"{evening.progress()[0]}, errors {dict(evening.errors)}", file=sys.stderr)


async def measure(evening, server, tempo, seconds):
    await evening.set_tempo(tempo)
    await evening.measure(seconds)
    people, megabytes = evening.plan.people, measuring.resident_kb(server.process.pid) // 1024
    print(f"\n== {people:,} people, doing the work of {people * tempo:,.0f}; {megabytes} MB")
    print(report.to_text(evening), flush=True)
    is_held = evening.people_a_core is not None
    evening.errors.clear()
    return is_held


async def most_held(evening, server, faster, seconds):
    """The highest tempo, or 0."""
    if not await measure(evening, server, 1, seconds):
        for tempo in _SLOWER:
            if await measure(evening, server, tempo, seconds):
                return tempo
        return 0
    held = 1
    for tempo in faster:
        if not await measure(evening, server, tempo, seconds):
            break
        held = tempo
    return held


async def main(server, options):
    aim = options.aim / options.people
    faster = ((1 + aim) / 2, aim) if aim > 1 else ()
    # The head starts must last for every measurement, and for the card before each.
    longest = max(sum(tempo * options.seconds + 5 for tempo in way) for way in (faster, _SLOWER))
    seconds = _SETTLING_SECONDS + options.seconds + 5 + longest
    evening = Evening(CrowdPlan(server.url, options.people, seconds), [f"{server.url}/metrics"])
    showing = asyncio.create_task(show_progress(evening))
    async with evening.in_play():
        showing.cancel()
        # Not before, so that the crowd gathers sooner.
        measuring.pin(server.process.pid, measuring.SERVER_CORE)
        measuring.pin(os.getpid(), measuring.CLIENT_CORE)
        await asyncio.sleep(_SETTLING_SECONDS)
        if evening.errors:
            print(f"Errors while the crowd gathered: {dict(evening.errors)}")
            evening.errors.clear()
        held = round(options.people * await most_held(evening, server, faster, options.seconds))
    verdict = "met" if held >= options.aim else "MISSED"
    print(
        f"\nOne core held the work of {held:,} people with a p99 under {AIM_MS} ms. "
        f"The aim of {options.aim:,} is {verdict}."
    )
    return int(held < options.aim)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=min(AIM_PEOPLE, most_that_fit()))
    parser.add_argument("--seconds", type=int, default=25)
    parser.add_argument("--aim", type=int, default=AIM_PEOPLE)
    options = parser.parse_args()
    gc.set_threshold(*RARELY)
    with tempfile.TemporaryDirectory() as folder:
        server = PistiUp(Path(folder), SETTINGS)
        try:
            server.start()
            sys.exit(uvloop.run(main(server, options)))
        finally:
            server.kill()
