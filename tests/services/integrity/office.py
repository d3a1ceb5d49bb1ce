"""Staff who use the API as the console does, and matches for them to look into."""

import asyncio
import hmac
from base64 import b32decode
from typing import NamedTuple

from pisti_integrity import schema
from pisti_integrity.cli_api import make_admin
from pisti_integrity.seals import store as seals
from pisti_platform.inspection import Inspection
from tests.support.players import play_out

PASSWORD = "demli çay, iki şeker"


async def sign_in(site, username, password=PASSWORD):
    session = await site.visitor().post("/v1/staff/sessions", username=username, password=password)
    return site.visitor(session["token"])


async def first_admin(system):
    database, now_ms = system.databases["integrity"], system.clock.now_ms()
    await make_admin(database, "root", PASSWORD, now_ms, reset=False)
    return await sign_in(system, "root")


async def hire(admin, role, username=None):
    await admin.post("/v1/staff/members", username=username or role, password=PASSWORD, role=role)
    return await sign_in(admin.site, username or role)


class Staked(NamedTuple):
    table_id: str
    winner: object
    loser: object

    @property
    def path(self):
        return f"/v1/staff/matches/{self.table_id}"


async def sit_in_kahvehane(system):
    """Two new players in seat order, with the first hand dealt."""
    people = [await system.sign_up() for _ in range(2)]
    for person in people:
        await person.queue(rules="classic", lounge="kahvehane")
    await system.advance(1)
    for person in people:
        assert await person.seated_at()
        await person.send_seed()
    return people if (await people[0].state())["seat"] == 0 else people[::-1]


async def finish(system, people):
    end, _ = await play_out(people)
    await system.settle()
    winner = end["result"]["winner"]
    return Staked(end["table_id"], people[winner], people[1 - winner])


async def staked_match(system):
    return await finish(system, await sit_in_kahvehane(system))


async def forfeited_match(system):
    """Both leave, so both lose their stake. It is far quicker than playing."""
    people = await sit_in_kahvehane(system)
    for person in people:
        await person.post("leave")
    await system.settle()
    return f"/v1/staff/matches/{people[0].table_id}", people


async def abandoned_practice(system, player=None):
    """The quickest finished match: bots play all of it."""
    player = await (player or await system.sign_up()).practice(level="easy")
    await player.post("leave")
    await system.settle()
    return player


async def balance(player):
    return (await player.get("/v1/wallet"))["balance"]


def codes(case, verdict):
    return {finding["code"] for finding in case["findings"] if finding["verdict"] == verdict}


async def published(system, event):
    inspection = Inspection(system.databases["integrity"], system.databases)
    return [one async for one in inspection.published(event)]


async def edit_seal(system, table_id, edit):
    """As if the seal had come so."""

    def replace(transaction):
        edit(sealed := seals.find(transaction, table_id))
        transaction.execute(schema.seals.delete().filter_by(table_id=table_id))
        seals.keep(transaction, sealed)

    await system.databases["integrity"].write(replace)


async def stop(system, *services):
    system.services = [one for one in system.services if one not in services]
    await system.restart()


async def as_time_passes(system, asking):
    """For a request that waits on the clock."""
    request = asyncio.create_task(asking)
    while not request.done():
        await system.advance(0.05)
    return request.result()


def app_code(secret, at_ms):
    """What an authenticator app shows, worked out from RFC 6238 and not by the server's library."""
    digest = hmac.digest(b32decode(secret), (at_ms // 30_000).to_bytes(8), "sha1")
    start = digest[-1] % 16
    return f"{int.from_bytes(digest[start : start + 4]) % 2**31 % 10**6:06}"
