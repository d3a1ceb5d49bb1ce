"""The tour's scenes for invites, sessions and changes of name."""

from tests.services.gateway.openapi.tour import put
from tests.support.players import PASSWORD, registration


async def sessions_and_names(system, admin):
    """Gives the frames of a table at which a player was renamed."""
    player, other = await system.table()
    await player.post("/v1/me/upgrade", **registration())
    stream = await other.connect()
    await put(admin, f"/v1/staff/players/{player.account_id}/name", username="Dilek")
    await stream.next("renamed")
    await stream.close()
    await admin.get("/v1/staff/players?query=Dilek")
    await player.get("/v1/me/name")
    await put(player, "/v1/me/name", username="Dilara", password=PASSWORD)

    await system.visitor().post("/v1/sessions", username="Dilara", password=PASSWORD)
    sessions = (await player.get("/v1/me/sessions"))["sessions"]
    another = next(one for one in sessions if not one["current"])
    await player.delete(f"/v1/me/sessions/{another['session_id']}")
    await player.delete("/v1/me/sessions")
    return stream.frames


async def invites(system, admin):
    """It leaves the site open by invitation only."""
    await system.restart(sign_up="invite")
    visitor, admin = system.visitor(), system.visitor(admin.token)
    await visitor.get("/v1/ways-in")
    await admin.post("/v1/staff/invites/batches", count=2)
    invite = await admin.post("/v1/staff/invites", uses=2)
    await visitor.post("/v1/invite-checks", invite_code=invite["code"])
    await visitor.post("/v1/accounts", **registration(invite_code=invite["code"]))
    await admin.get("/v1/staff/invites")
    await admin.delete(f"/v1/staff/invites/{invite['invite_id']}")
