"""Steps that many tests of matchmaking share."""

from secrets import token_hex

from pisti_contracts.account_admin_pb2 import BanAccountRequest, LiftBanRequest
from pisti_contracts.interfaces import AccountAdminService, MatchmakingService
from pisti_contracts.matchmaking_pb2 import NotePresenceRequest, TableFormed
from pisti_platform.inspection import Inspection
from pisti_wiring.audit import faults_of
from tests.support.players import PASSWORD, Player

# With no time for a turn, a match plays itself as soon as every seed is in.
SELF_PLAYING = {"turn_seconds": 0}


async def guests(system, count):
    return [await system.guest() for _ in range(count)]


async def members(system, count, **registration):
    people = [await system.sign_up(**registration) for _ in range(count)]
    await system.settle()
    return people


async def queue_all(system, people, players=2, rules="classic", **choices):
    """Queues them in this order. Gives each one's table, or None."""
    for person in people:
        await person.queue(players, rules, **choices)
        await system.advance(0.001)
    return await tables_of(people)


async def tables_of(people):
    return [await person.seated_at() for person in people]


async def whereabouts(person):
    return await person.get("/v1/queue")


def rematch_off(reason):
    return {
        "available": False,
        "accepted": [],
        "has_accepted": False,
        "table_id": None,
        "reason": reason,
    }


async def note_presence(system, present=(), gone=()):
    """As a gateway does for the lines that are open, and those that have closed."""
    note = NotePresenceRequest(
        present_account_ids=[one.account_id for one in present],
        gone_account_ids=[one.account_id for one in gone],
    )
    await system.client(MatchmakingService).note_presence(note)


async def chips(person):
    wallet = await person.get("/v1/wallet")
    return wallet["balance"], wallet["held"]


async def finish(system, people):
    """Lets a self-playing match run to its end. Gives the people, winners first."""
    for person in people:
        await person.send_seed()
    await system.settle()
    states = {person: await person.state() for person in people}
    assert all(state["status"] == "finished" for state in states.values())
    return sorted(people, key=lambda p: states[p]["seat"] % 2 != states[p]["result"]["winner"])


async def walk_out(system, people):
    """All leave after the deal, which ends the match without making it void."""
    for person in people:
        await person.send_seed()
    for person in people:
        await person.post("leave")
    await system.settle()


async def publish(system, service, key, event):
    await system.databases[service].write(lambda transaction: transaction.emit(key, event))
    await system.settle()


def inspection(system):
    return Inspection(system.databases["matchmaking"], system.databases)


async def published(system, event):
    return [one async for one in inspection(system).published(event)]


async def formed(system):
    return [event.spec for event in await published(system, TableFormed)]


async def our_faults(system):
    return [fault async for fault in faults_of("matchmaking", system.databases)]


async def befriend(one, other):
    """Gives the friendship's id."""
    name = (await other.get("/v1/me"))["username"]
    asked = await one.post("/v1/friends/requests", username=name)
    accepted = await other.post(f"/v1/friends/requests/{asked['request_id']}/accept")
    await one.site.settle()
    return accepted["friend_id"]


async def block(one, other):
    """They meet at a private table, as blocks are made by seat, and both leave it."""
    code = (await one.post("/v1/rooms", players=2))["code"]
    await other.post(f"/v1/rooms/{code}/join")
    one.table_id = other.table_id = (await one.post(f"/v1/rooms/{code}/start"))["table_id"]
    assert (await one.call("PUT", "blocks/1")).status == 200
    await walk_out(one.site, [one, other])


async def another_session(person):
    name = (await person.get("/v1/me"))["username"]
    entered = await person.site.visitor().post("/v1/sessions", username=name, password=PASSWORD)
    again = Player(person.site, entered["token"], person.account_id)
    again.table_id = person.table_id
    return again


async def sign_out(person):
    await person.delete("/v1/sessions/current")
    await person.site.settle()


async def ban(person):
    order = BanAccountRequest(key=token_hex(), account_id=person.account_id, reason="Chip dumping")
    await person.site.client(AccountAdminService).ban_account(order)
    await person.site.settle()


async def lift(person):
    order = LiftBanRequest(key=token_hex(), account_id=person.account_id)
    await person.site.client(AccountAdminService).lift_ban(order)
    await person.site.settle()
