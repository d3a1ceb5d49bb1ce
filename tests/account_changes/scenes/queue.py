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
    """It shows whether the ticket is there by whom the queue seats with her."""
    stage, vip = cell.stage, lounge == "has_oda"
    await stage.wait_until(CALM_MS)
    stranger = await stage.member(gender="female")
    ada, can = await cell.cast(vip=vip)
    async with stage.pool(lounge) as choices:
        assert (await ada.queue(**choices))["ticket"]
        await cell.change()
        if await _is_seated(stage, can, choices):
            return "stays"
        ada = await ada.signed_in_again()
        if ada and (await ada.get("/v1/queue"))["ticket"]:
            assert await _is_seated(stage, stranger, choices)
            return "not with Can"
    dropped = ada and (await ada.get("/v1/queue"))["dropped"]
    return dropped["code"] if dropped else "gone"


async def _is_seated(stage, player, choices):
    """Either way they leave the pool empty of their own ticket."""
    await player.queue(**choices)
    await stage.settle()
    if await player.seated_at():
        return True
    await player.delete("/v1/queue")
    return False
