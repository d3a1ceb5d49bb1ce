"""How long after its cause a frame comes, in both ways to run.

    python -m tests.benchmarks.line_delay [--times 20] [--one-process]

The time runs from when the request that causes it is sent.
"""

import argparse
import asyncio
import time
from collections import defaultdict

from tests.benchmarks._ways import running, spread
from tests.support.players import registration

# So that a cause does not fall into the batch of the one before.
PAUSE_SECONDS = 0.3


async def one_of_each(site, seconds):
    async def timed(name, cause, effect):
        await asyncio.sleep(PAUSE_SECONDS)
        began = time.perf_counter()
        causing = asyncio.create_task(cause)
        await effect
        seconds[name].append(time.perf_counter() - began)
        return await causing

    name = registration()["username"]
    player, other = await site.sign_up(username=name), await site.sign_up()
    line, others = await player.open_line(), await other.open_line()

    asking = other.post("/v1/friends/requests", username=name)
    await timed("a friend request's notice", asking, line.notice())
    (request,) = (await player.get("/v1/friends"))["incoming"]
    await player.post(f"/v1/friends/requests/{request['request_id']}/accept")
    richer = line.shows("wallet", lambda wallet: wallet["balance"] > 10_000)
    await timed("the balance", player.post("/v1/wallet/daily-bonus"), richer)

    code = (await player.post("/v1/rooms", players=2))["code"]
    joined = line.shows("room", lambda room: room["seats"][1], code)
    await timed("a room's new member", other.post(f"/v1/rooms/{code}/join"), joined)
    seated = others.shows("queue", lambda queue: queue["table_id"])
    await timed("a table", player.post(f"/v1/rooms/{code}/start"), seated)
    for one in (line, others):
        await one.close()


async def main(options):
    for way in ["one process"] + ["cluster"] * (not options.one_process):
        async with running(in_cluster=way == "cluster") as site:
            # The first waits for Kafka's groups to form.
            await one_of_each(site, defaultdict(list))
            seconds = defaultdict(list)
            for _ in range(options.times):
                await one_of_each(site, seconds)
        for name, measured in seconds.items():
            print(f"{way:12} {name:26} {spread(measured)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=20)
    parser.add_argument("--one-process", action="store_true")
    asyncio.run(main(parser.parse_args()))
