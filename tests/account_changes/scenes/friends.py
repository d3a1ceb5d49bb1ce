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


@scene(
    "Friends: her request to Can",
    "Notices: her request, in Can's inbox",
    "Notices: what she is told of the change",
)
async def request(cell):
    ada, can = await cell.cast()
    asked = await ada.post("/v1/friends/requests", username=can.name)
    seen = (await ada.get("/v1/me/notices"))["seq"]

    await cell.change()

    is_named = ada.name in [notice["name"] for notice in await _notices(can)]
    await is_allowed(can, f"/v1/friends/requests/{asked['request_id']}/accept")
    has_friend = await _presences(can)
    ada = await cell.ada_afterwards()
    return stays_if(has_friend), stays_if(is_named), await _first_told(ada, seen) if ada else "gone"


async def _notices(player):
    return (await player.get("/v1/me/notices"))["notices"]


async def _first_told(player, after_seq):
    """But for the answer to her request."""
    news = [one["kind"] for one in await _notices(player) if one["seq"] > after_seq]
    return next((kind for kind in reversed(news) if kind != "friend_accepted"), "nothing")


async def _presences(player):
    return [friend["presence"] for friend in (await player.get("/v1/friends"))["friends"]]
