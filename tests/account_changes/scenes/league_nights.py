from tests.account_changes.scenes import is_allowed, scene, stays_if, yes_if
from tests.account_changes.steps import DAY_MS


@scene(
    "League night: one that she holds, before the start",
    "League night: she can enter Can's, as invited",
)
async def held_and_invited(cell):
    """Can has entered hers, and she has not answered his."""
    ada, can = await cell.cast()
    order = {"starts_at_ms": cell.stage.now_ms + 20 * DAY_MS}
    hers = _path(await ada.post("/v1/tournaments", usernames=[can.name], **order))
    his = _path(await can.post("/v1/tournaments", usernames=[ada.name], **order))
    await can.post(f"{hers}/entry")

    await cell.change()

    is_on = (await can.get(hers))["status"] == "upcoming"
    return stays_if(is_on), yes_if(await is_allowed(await ada.signed_in_again(), f"{his}/entry"))


def _path(night):
    return f"/v1/tournaments/{night['tournament_id']}"
