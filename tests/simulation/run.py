"""One seed's run: staked matches are played while faults befall the cluster, and then checked."""

import asyncio
import gc
import hashlib
from collections import Counter
from contextlib import nullcontext, suppress
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import aiohttp
from structlog.testing import capture_logs

from pisti_rules.match import Match
from pisti_table.hosting import lease_store
from pisti_table_link.leases import LEASES
from pisti_wiring.services import SERVICES
from tests.faults import checker
from tests.faults.witness import Habits, Witness
from tests.simulation.cluster import Cluster, without_real_parts
from tests.simulation.database import SECOND_LOGS
from tests.simulation.loops import Timeline
from tests.simulation.network import Connector, Host, Network
from tests.support.leftovers import forget_stopped_servers

_WHOLE_MATCH_CHANCE = 0.02
_FAULTS_END_SECONDS = 20
_FINISH_SECONDS = 600
_SETTLE_SECONDS = 120
_GIVE_UP_SECONDS = 1000
_SHARE_SECONDS = 15
UNEVEN_SHARES = "uneven shares"
# Those that a play or a chip passes through are struck most.
_TARGETS = [*SERVICES, *["table"] * 5, *["gateway", "wallet", "matchmaking"] * 2]


class Run(NamedTuple):
    verdict: checker.Verdict
    faults: list
    # Of all that the players were told. The same seed gives the same.
    digest: str


class Shape(NamedTuple):
    table_replicas: int = 2
    log_databases: int = 1
    # How many groups of players sit down at once.
    groups: int = 1
    # The share of faults that last for 30 to 180 s.
    long_outages: float = 0.005


def simulate(seed, shape):
    timeline, random = Timeline(), Random(seed)
    network = Network(timeline, Random(random.getrandbits(64)))
    replicas = {"gateway": random.randint(1, 2), random.choice(SERVICES): 2}
    replicas["table"] = shape.table_replicas
    cluster = Cluster(
        network, random, replicas, {"bot_fill_seconds": 2}, is_spread=shape.log_databases > 1
    )
    outside = Host(network, "players")
    # A collection runs finalisers, at a moment that depends on the runs before this one.
    gc.disable()
    is_whole = random.random() < _WHOLE_MATCH_CHANCE
    with (
        timeline.as_system_time(),
        without_real_parts(),
        nullcontext() if is_whole else _first_lead_wins(),
        capture_logs() as logged,
    ):
        story = outside.create_task(_story(cluster, random, shape, plays=350 if is_whole else 50))
        timeline.run_until(lambda: story.done() or timeline.now > _GIVE_UP_SECONDS)
        is_stuck = not story.done()
        errors = timeline.errors + [str(one) for one in logged if one["log_level"] == "error"]
        for host in [outside, *cluster.every_host]:
            host.kill()
        timeline.run_until(lambda: False)
    forget_stopped_servers()
    gc.enable()
    run = Run(checker.Verdict(), [], "") if is_stuck else story.result()
    if is_stuck:
        run.verdict.note(checker.MATCH_FAILED, "the cluster never answered again")
    for error in errors:
        run.verdict.note(checker.ERROR_LOGGED, error)
    for stray in cluster.database.strays:
        run.verdict.note(checker.STRAY_WRITE, stray)
    return run


def _first_lead_wins():
    """Matches of one hand spend a run's time on seating and settling, where more can go wrong."""
    winner = Match.winner.fget
    return patch.object(Match, "winner", property(lambda match: winner(match._replace(target=1))))


async def _story(cluster, random, shape, plays):
    for name in cluster.names:
        cluster.start(name)
    await asyncio.sleep(0.5)
    async with aiohttp.ClientSession(connector=Connector(limit=0)) as http:
        witnesses = _witnesses(http, cluster.gateways, random, plays, shape.groups)
        for witness in witnesses:
            await witness.sign_up()
        faults, matches = [], random.choice([1, 1, 1, 2])
        playing = asyncio.gather(*(witness.play(matches) for witness in witnesses))
        cluster.network.is_calm = False
        await _strike(cluster, random, faults, shape.long_outages)
        cluster.network.is_calm = True
        with suppress(TimeoutError):
            await asyncio.wait_for(playing, _FINISH_SECONDS)
        verdict = await checker.check(witnesses, cluster.databases(), _SETTLE_SECONDS)
        await _check_shares(cluster, shape.table_replicas, verdict)
    for witness in witnesses:
        if not witness.sittings:
            verdict.note(checker.MATCH_FAILED, f"{witness.name} was never seated")
    told = repr([witness.sittings for witness in witnesses])
    return Run(verdict, faults, hashlib.sha256(told.encode()).hexdigest()[:12])


async def _check_shares(cluster, replicas, verdict):
    """Once the faults are over, every replica comes to hold an even share of the leases."""
    for _ in range(_SHARE_SECONDS):
        shares = Counter()
        for part in cluster.databases()["table"].parts:
            shares.update((await part.read(lease_store.owners)).values())
        if sorted(shares.values()) == sorted(Counter(n % replicas for n in range(LEASES)).values()):
            return
        await asyncio.sleep(1)
    verdict.note(UNEVEN_SHARES, str(dict(shares)))


def _witnesses(http, gateways, random, plays, groups):
    players, people = random.choice([(2, 2)] * 5 + [(2, 1), (2, 3), (4, 3), (4, 4)])
    slowest_seconds = random.choice([1, 10, 30]) / plays
    habits = Habits(
        players,
        lambda: random.uniform(0, slowest_seconds),
        leave_chance=0.1 / plays,
        reopen_chance=0.3,
    )
    return [
        Witness(http, gateways, f"oyuncu_{number}", habits, Random(random.getrandbits(64)))
        for number in range(people * groups)
    ]


async def _strike(cluster, random, faults, long_outages):
    """Faults overlap, but each process has one at a time."""
    loop, striking = asyncio.get_running_loop(), {}
    kinds = [cluster.crash] * 3 + [cluster.freeze, cluster.cut_off] * 2 + [cluster.restart]
    of_database = [cluster.stop_database, cluster.make_database_read_only, cluster.stop_standby]
    kinds += [cluster.step_clock, cluster.stop_broker, None, None]
    if SECOND_LOGS in cluster.database.stores:
        kinds.append(cluster.stop_log_database)
    end = loop.time() + random.uniform(4, _FAULTS_END_SECONDS)
    while loop.time() < end:
        await asyncio.sleep(random.expovariate(1 / 1.5))
        kind, service = random.choice(kinds), random.choice(_TARGETS)
        name = random.choice([name for name in cluster.names if name.startswith(service)])
        if kind is None:
            kind, name = random.choice([*of_database, cluster.step_clock]), "database"
        elif kind == cluster.stop_broker:
            name = "broker"
        elif kind == cluster.stop_log_database:
            name = "log database"
        elif not cluster.is_ready(name):
            continue
        if name not in striking or striking[name].done():
            seconds = random.uniform(0.1, random.choice([1, 4, 9]))
            if random.random() < long_outages:
                seconds = random.uniform(30, 180)
            faults.append(f"{loop.time():.2f} s: {kind.__name__} {name} for {seconds:.2f} s")
            striking[name] = asyncio.create_task(kind(name, seconds))
    await asyncio.gather(*striking.values())
