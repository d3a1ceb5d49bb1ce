from tests.account_changes import steps
from tests.account_changes.scenes import SOON_MS, is_allowed, scene, stays_if, yes_if
from tests.account_changes.stage import TICK_SECONDS
from tests.account_changes.steps import DAY_MS


@scene("Tournaments: her check-in, before the start", "Tournaments: she can enter another")
async def entry(cell):
    stage = cell.stage
    ada, can = await cell.cast()
    terms = {"starts_at_ms": stage.now_ms + 20 * DAY_MS, "check_in_at_ms": stage.now_ms}
    entered, other = [await steps.announce(stage, "knockout", **terms) for _ in range(2)]
    for player in (ada, can):
        await player.post(f"/v1/tournaments/{entered}/entry")

    await cell.change()

    is_in = (await can.get(f"/v1/tournaments/{entered}"))["entrants"] == 2
    if ada := await ada.signed_in_again():
        hers = (await ada.get(f"/v1/tournaments/{entered}"))["entry"]
        assert (hers and hers["status"]) == ("checked_in" if is_in else None)
    return stays_if(is_in), yes_if(await is_allowed(ada, f"/v1/tournaments/{other}/entry"))


@scene("Tournaments: her place in a running knock-out")
async def bracket(cell):
    """She has a bye, and the change comes while she waits for Can in the final."""
    stage = cell.stage
    third = await stage.site.guest()
    ada, can = await cell.cast()
    cup = f"/v1/tournaments/{await steps.announce(stage, 'knockout', starts_at_ms=SOON_MS)}"
    for player in (ada, can, third):
        await player.post(f"{cup}/entry")
    await stage.wait_until(SOON_MS)
    await stage.pass_time(TICK_SECONDS)
    assert await third.seated_at() == await can.seated_at() is not None

    await cell.change()

    await third.post("leave")
    for _ in range(2):
        await stage.pass_time(TICK_SECONDS)
    shown = await can.get(f"{cup}/bracket")
    final = shown["matches"][-1]
    if final["status"] == "playing":
        await can.seated_at()
        assert ada.name in [seat["name"] for seat in (await can.state())["seats"]]
        await can.post("leave")
        return ["stays"]
    [his] = [team["seed"] for team in shown["teams"] if team["players"][0]["me"]]
    assert (final["status"], final["winner"]) == ("decided", his)
    return ["forfeits"]
