from tests.account_changes.scenes import CALM_MS, scene


@scene("Queue: her Quick Play ticket")
async def quick_play(cell):
    return [await _ticket(cell, None)]


@scene("Queue: her lounge ticket")
async def lounge(cell):
    return [await _ticket(cell, "kahvehane")]


@scene("Queue: her Has Oda ticket, as a VIP")
async def has_oda(cell):
    return [await _ticket(cell, "has_oda")]


async def _ticket(cell, lounge):
    """Can joins her queue after the change. Are they seated together?"""
    stage = cell.stage
    await stage.wait_until(CALM_MS)
    ada, can = await cell.cast(vip=lounge == "has_oda")
    async with stage.pool(lounge) as choices:
        assert (await ada.queue(**choices))["ticket"]

        await cell.change()

        await can.queue(**choices)
        await stage.settle()
        # A ticket that rests until it is checked again is woken by its owner's poll.
        ada = await cell.ada_afterwards()
        hers = await ada.get("/v1/queue") if ada else {"ticket": None, "dropped": None}
        await stage.settle()
        if await can.seated_at():
            assert ada and await ada.seated_at() == can.table_id
            return "stays"
        await can.delete("/v1/queue")
        if hers["ticket"]:
            await (await stage.member(gender="female")).queue(**choices)
            await stage.settle()
            assert await ada.seated_at()
            return "not with Can"
    return hers["dropped"]["code"] if hers["dropped"] else "gone"
