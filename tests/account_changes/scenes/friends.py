from tests.account_changes import steps
from tests.account_changes.scenes import is_allowed, scene, stays_if, yes_if


@scene("Friends: her friendship with Can", "Friends: Can sees her online")
async def friendship(cell):
    ada, can = await cell.cast()
    await steps.befriend(ada, can)
    assert await _presences(can) == ["online"]

    await cell.change()

    presences = await _presences(can)
    return stays_if(presences), yes_if(presences == ["online"])


@scene("Friends: her request to Can")
async def request(cell):
    ada, can = await cell.cast()
    asked = await ada.post("/v1/friends/requests", username=can.name)

    await cell.change()

    await is_allowed(can, f"/v1/friends/requests/{asked['request_id']}/accept")
    return [stays_if(await _presences(can))]


async def _presences(player):
    return [friend["presence"] for friend in (await player.get("/v1/friends"))["friends"]]
