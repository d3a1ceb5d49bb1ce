"""A crowd joins Kahvehane at once, on `pisti up`. Exits with 1 if anybody who had gone lost chips.

Each waits 15 s for the answer, as the web client does, and is never heard from again.

    python -m tests.benchmarks.rush [PLAYERS]
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from pisti_platform.open_files import allow_most_open_files
from tests.benchmarks._ways import a_few_at_a_time
from tests.support.processes import Deployment

CLIENT_SECONDS = 15
# Until every ticket has been seated or has lapsed.
SETTLE_SECONDS = 110
SETTINGS = {"PISTI_ENTRIES_PER_MINUTE": "100000", "PISTI_REQUESTS_PER_SECOND": "1000"}


async def join(player):
    began, choice = time.monotonic(), {"players": 2, "rules": "classic", "lounge": "kahvehane"}
    try:
        async with asyncio.timeout(CLIENT_SECONDS):
            outcome = (await player.call("POST", "/v1/queue", choice)).status
    except TimeoutError:
        outcome = "no answer"
    return outcome, time.monotonic() - began


async def chips_of(player):
    wallet = await player.get("/v1/wallet")
    return wallet["balance"], wallet["held"]


async def main(count):
    allow_most_open_files()
    with tempfile.TemporaryDirectory() as folder:
        async with Deployment.one_process(Path(folder), SETTINGS) as site:
            crowd = await a_few_at_a_time(lambda _: site.sign_up(), range(count))
            before = await a_few_at_a_time(chips_of, crowd)
            outcomes, seconds = zip(*await asyncio.gather(*map(join, crowd)), strict=True)
            print(f"answers: {dict(Counter(outcomes))}, the slowest after {max(seconds):.1f} s")
            await asyncio.sleep(SETTLE_SECONDS)
            after = await a_few_at_a_time(chips_of, crowd)
            queues = await a_few_at_a_time(lambda player: player.get("/v1/queue"), crowd)
            told = Counter((queue["dropped"] or {}).get("code") for queue in queues)
            losers = sum(was != now for was, now in zip(before, after, strict=True))
            audit = await site.audit()
    print(f"told on their return: {dict(told)}\nplayers whose chips changed: {losers}")
    print(f"audit: {'passed' if audit.returncode == 0 else audit.stdout}")
    return int(bool(losers or audit.returncode))


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1000)))
