from tests.account_changes import steps
from tests.account_changes.scenes import is_allowed, scene, stays_if, yes_if

PATH = "/v1/challenges"


@scene("Challenge: one that she sent")
async def challenge_sent(cell):
    ada, can = await cell.cast()
    friend_id = await steps.befriend(ada, can)
    await cell.stage.settle()
    await ada.post(PATH, friend_id=friend_id)
    assert await _challengers(can) == [ada.name]

    await cell.change()

    return [stays_if(await _challengers(can))]


@scene("Challenge: a new one from Can arrives")
async def new_challenge(cell):
    ada, can = await cell.cast()
    friend_id = await steps.befriend(ada, can)

    await cell.change()

    await is_allowed(can, PATH, friend_id=friend_id)
    ada = await cell.ada_afterwards()
    return [yes_if(ada and await _challengers(ada))]


async def _challengers(player):
    return [one["name"] for one in (await player.get(PATH))["received"]]
