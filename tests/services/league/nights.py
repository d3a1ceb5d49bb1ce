"""Steps that the tests of invitations and league nights share."""

from pisti_contracts.chat_pb2 import PlayerBlocked
from tests.services.league.cups import START, Cup
from tests.services.league.scenes import at, publish

UNKNOWN = (404, "tournament_not_found")


async def name_of(player):
    return (await player.get("/v1/me"))["username"]


async def hold(system, host, *invited, **order):
    """A Tekli knock-out, an hour from now."""
    usernames = [await name_of(one) for one in invited]
    order = {"format": "knockout", "starts_at_ms": at(START), "usernames": usernames} | order
    held = await host.post("/v1/tournaments", **order)
    await system.settle()
    return Cup(system, held["tournament_id"])


async def invitees(host, night, field="status"):
    return [one[field] for one in (await host.get(f"{night.path}/invitations"))["invitees"]]


async def remove(host, night, index=0):
    invitation_id = (await invitees(host, night, "invitation_id"))[index]
    return await host.call("DELETE", f"{night.path}/invitations/{invitation_id}")


async def link_code(host, night):
    return (await host.get(f"{night.path}/invitations"))["link_code"]


async def listed(player, show="open"):
    found = await player.get(f"/v1/tournaments?show={show}")
    return [one["tournament_id"] for one in found["tournaments"]]


async def unread(system, player):
    """Each with the other player whom it names."""
    await system.settle()
    notices = (await player.get("/v1/me/notices?unread=true"))["notices"]
    return [(one["reason"], one["name"]) for one in notices if one["kind"] == "tournament_news"]


async def block(system, one, other):
    blocked = PlayerBlocked(account_id=one.account_id, blocked_account_id=other.account_id)
    await publish(system, blocked)


async def trophies(viewer, player):
    profile = await viewer.get(f"/v1/players/{await name_of(player)}")
    return [(one["name"], one["tournament_id"]) for one in profile["trophies"]]
