"""Speaks to the league as the other services do: through their outboxes."""

from datetime import datetime

from sqlalchemy import text

from pisti_contracts import table_pb2 as tb
from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.interfaces import LeagueService
from pisti_contracts.league_pb2 import GetTableEffectsRequest, PrizeAwarded
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.ids import new_id
from pisti_platform.inspection import Inspection
from pisti_platform.topics import source_of
from pisti_wiring.audit import faults_of

BOT = None
WELCOME = 10_000
# Longer than the league waits for late results, and a tick.
GRACE_SECONDS = 40


def at(time):
    """A time in Istanbul, in milliseconds."""
    return round(datetime.fromisoformat(f"{time}+03:00").timestamp() * 1000)


async def jump_to(system, time):
    await system.jump((at(time) - system.clock.now_ms()) / 1000)


async def pass_deadline(system, time):
    await jump_to(system, time)
    for _ in range(4):
        await system.jump(GRACE_SECONDS / 4)


async def guests(system, count):
    return [await system.guest() for _ in range(count)]


def match(system, *seated, winner=0, left=(), margin=40, ended=None, void=None, **terms):
    """A Quick Play result. The winning side has 3 hands and 2 pişti a seat, the other 1 and 1."""
    ended_at_ms = at(ended) if ended else system.clock.now_ms()
    spec = tb.TableSpec(
        table_id=new_id(system.clock.now_ms(), system.random),
        seats=[tb.SeatSpec(account_id=one.account_id if one else "") for one in seated],
        **{"mode": tb.MODE_QUICK, "rules": "classic", "formed_at_ms": ended_at_ms} | terms,
    )
    seats = [
        tb.SeatOutcome(
            won=seat % 2 == winner and seat not in left,
            left=seat in left,
            hands_won=3 if seat % 2 == winner else 1,
            pistis=2 if seat % 2 == winner else 1,
        )
        for seat in range(len(seated))
    ]
    outcome = tb.Outcome(
        void_reason=void,
        winner=None if void else winner,
        totals=[101 if side == winner else 101 - margin for side in (0, 1)],
        seats=seats,
        ended_at_ms=ended_at_ms,
    )
    return tb.TableClosed(spec=spec, outcome=outcome)


async def publish(system, *events):
    for event in events:
        key = getattr(event, "tournament_id", "") or getattr(event, "account_id", "")
        key = key or event.spec.table_id
        database = system.databases[source_of(type(event))]
        await database.write(lambda work, *emitted: work.emit(*emitted), key, event)
        await system.settle()


async def play(system, *seated, **terms):
    """A millisecond passes after it, so that matches end in the order in which they are played."""
    closed = match(system, *seated, **terms)
    await publish(system, closed)
    await system.jump(0.001)
    return closed


async def void(system, closed):
    now_ms = system.clock.now_ms()
    await publish(system, MatchVoided(spec=closed.spec, outcome=closed.outcome, at_ms=now_ms))


async def delete(system, player):
    """Tells the other services, and leaves the token good, so that a test can still ask."""
    await publish(system, AccountDeleted(account_id=player.account_id, at_ms=system.clock.now_ms()))


async def ban(system, player, when=None, until=None):
    """As with `delete`, only the other services hear of it."""
    began = BanBegan(account_id=player.account_id, until_ms=until and at(until))
    began.at_ms = at(when) if when else system.clock.now_ms()
    await publish(system, began)


async def lift(system, player, when=None):
    at_ms = at(when) if when else system.clock.now_ms()
    await publish(system, BanEnded(account_id=player.account_id, at_ms=at_ms, lifted=True))


async def tamper(system, statement):
    await system.databases["league"].write(lambda work: work.execute(text(statement)).close())


async def standing(player):
    return await player.get("/v1/standing")


async def sp(*players):
    return [(await standing(player))["sp"] for player in players]


async def week(player):
    return await player.get("/v1/league")


async def effects(system, closed):
    request = GetTableEffectsRequest(table_id=closed.spec.table_id)
    return await system.client(LeagueService).get_table_effects(request)


async def winnings(*players):
    """Of members: the chips beyond the welcome grant."""
    return [(await player.get("/v1/wallet"))["balance"] - WELCOME for player in players]


def inspection(system):
    return Inspection(system.databases["league"], system.databases)


async def published(system, event):
    return [one async for one in inspection(system).published(event)]


async def prizes(system):
    return sorted((one.reference, one.amount) for one in await published(system, PrizeAwarded))


async def league_faults(system):
    return [fault async for fault in faults_of("league", system.databases)]
