"""The scene of a shared match, for test_answers.py."""

from tests.services.integrity import office


async def a_link(system):
    player = await office.abandoned_practice(system)
    share_id = (await player.post("share"))["share_id"]
    await player.get("share")
    await player.get("/v1/me/shares")
    await system.visitor().get(f"/v1/shared/{share_id}")
    line = await player.open_line()
    await line.watch("share", player.table_id)
    await line.watch("shares")
    await line.close()
    await player.delete(f"/v1/shared/{share_id}")
    await player.delete("share")
    return line.frames
