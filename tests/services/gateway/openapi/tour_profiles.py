"""The scene of a profile, for test_answers.py."""

from tests.services.league import cups, scenes


async def a_profile(system):
    """Of a player who beat the caller, and so won a tournament."""
    player, rival = await cups.members(system, 2)
    name = (await player.post("/v1/me/profile", avatar="cat"))["username"]
    now_ms = system.clock.now_ms()
    cup = await cups.points(system, key="profile", starts_at_ms=now_ms, ends_at_ms=now_ms + 1000)
    await cup.enter(player, rival)
    await scenes.play(system, player, rival)
    for _ in range(4):
        await system.jump(scenes.GRACE_SECONDS / 4)
    await rival.get(f"/v1/players/{name}")
    line = await rival.open_line()
    await line.watch("profile", name)
    await line.close()
    return line.frames
