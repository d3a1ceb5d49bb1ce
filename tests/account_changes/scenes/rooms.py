from tests.account_changes import steps
from tests.account_changes.scenes import is_allowed, scene, stays_if, yes_if


@scene("Room: her place in it", "Room: she can join Can's", "Invitation: one that she sent")
async def place_and_invitation_sent(cell):
    """A guest is the host, so that the room outlasts her."""
    ada, can = await cell.cast()
    host = await cell.stage.site.guest()
    friend_id = await steps.befriend(ada, can)
    await cell.stage.settle()
    room = await steps.open_room(host, ada)
    await ada.post(f"{room}/invitations", friend_id=friend_id)
    assert await _inviters(can) == [ada.name]

    await cell.change()

    has_place = (await host.get(room))["seats"][1] is not None
    is_invited = await _inviters(can) != []
    if ada := await ada.signed_in_again():
        await ada.call("POST", f"{room}/leave", {})
    may_join = await is_allowed(ada, f"{await steps.open_room(can)}/join")
    return stays_if(has_place), yes_if(may_join), stays_if(is_invited)


@scene("Room: her place beside Can")
async def place_beside_can(cell):
    ada, can = await cell.cast()
    room = await steps.open_room(can, ada)

    await cell.change()

    return [stays_if((await can.get(room))["seats"][1] is not None)]


@scene("Invitation: one that Can sent her")
async def invitation_received(cell):
    ada, can = await cell.cast()
    friend_id = await steps.befriend(ada, can)
    await cell.stage.settle()
    await can.post(f"{await steps.open_room(can)}/invitations", friend_id=friend_id)
    assert await _inviters(ada) == [can.name]

    await cell.change()

    ada = await cell.ada_afterwards()
    return [stays_if(ada and await _inviters(ada))]


@scene("Invitation: a new one from Can arrives")
async def new_invitation(cell):
    ada, can = await cell.cast()
    friend_id = await steps.befriend(ada, can)

    await cell.change()

    await is_allowed(can, f"{await steps.open_room(can)}/invitations", friend_id=friend_id)
    ada = await cell.ada_afterwards()
    return [yes_if(ada and await _inviters(ada))]


async def _inviters(player):
    return [one["name"] for one in (await player.get("/v1/invitations"))["invitations"]]
