from tests.account_changes import steps
from tests.account_changes.scenes import SOON_MS, is_allowed, scene
from tests.account_changes.stage import SETTINGS

LOUNGE = "saray_bahcesi"


@scene("Same-opponent count: her matches with Can")
async def count(cell):
    """They play all the staked matches that they may. Is the next one played for nothing?"""
    stage = cell.stage
    ada, can = await cell.cast_for_match()
    for _ in range(SETTINGS["same_opponent_matches"]):
        cell.table_id = await steps.sit_in_public(stage, ada, can, LOUNGE)
        await steps.walk_out(ada, can)
        await stage.settle()
    # A deletion can leave a place in the newest league group, which would split later pairs.
    await stage.wait_until(SOON_MS)

    await cell.change()

    for block in (await can.get("/v1/blocks"))["blocks"]:
        await can.delete(f"/v1/blocks/{block['block_id']}")
    ada = await cell.ada_afterwards()
    await stage.settle()
    async with stage.pool(LOUNGE) as choices:
        if not await is_allowed(ada, "/v1/queue", **choices):
            return ["cannot stake"]
        await can.queue(**choices)
    await stage.settle()
    assert await can.seated_at()
    state = await can.state()
    await can.post("leave")
    return [
        {(True, 0): "stays", (False, steps.STAKE): "one less"}[
            state["repeat_opponent"], state["stake"]
        ]
    ]
