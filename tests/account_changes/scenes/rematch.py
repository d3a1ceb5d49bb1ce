from tests.account_changes import steps
from tests.account_changes.scenes import is_allowed, scene


@scene("Rematch: an unstaked one")
async def unstaked(cell):
    await steps.sit_in_private(*await cell.cast_for_match())
    return [await _rematch(cell, stake=0)]


@scene("Rematch: in a lounge")
async def lounge(cell):
    await steps.sit_in_public(cell.stage, *await cell.cast_for_match(), "kahvehane")
    return [await _rematch(cell, steps.STAKE)]


@scene("Rematch: in Has Oda, as a VIP")
async def has_oda(cell):
    await steps.sit_in_public(cell.stage, *await cell.cast_for_match(vip=True), "has_oda")
    return [await _rematch(cell, steps.STAKE)]


async def _rematch(cell, stake):
    """Ada accepts before the change, and Can after it."""
    stage = cell.stage
    ada, can = await cell.play_match()
    assert (await ada.post("rematch"))["available"]

    await cell.change()

    await is_allowed(can, "rematch")
    await stage.settle()
    rematch, (_, staked) = await can.get("rematch"), await steps.chips(stage, ada)
    if rematch["table_id"]:
        assert staked == stake
        await can.post(f"/v1/tables/{rematch['table_id']}/leave")
        return "stays"
    assert (staked, await can.seated_at()) == (0, None)
    return "asks again" if rematch["available"] else "gone"
