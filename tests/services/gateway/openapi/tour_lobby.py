"""The tour's scene of the lobby."""


async def people_in_the_lobby(system):
    """Gives the frames of a player's line, and of a visitor's socket."""
    host, waiter = await system.guest(), await system.guest()
    code = (await host.post("/v1/rooms", players=2))["code"]
    await host.call("PUT", f"/v1/rooms/{code}/listing", {"open_to_all": True})
    await waiter.queue(4, people_only=True)
    await system.advance(1)

    await system.visitor().get("/v1/lobby")
    await waiter.get("/v1/lobby/rooms")
    line, visitor = await waiter.open_line(), await system.visitor().open_bulletin()
    for view in ("lobby", "open_rooms"):
        await line.watch(view)
    await visitor.send(type="watch", view="lobby")
    await visitor.value("lobby")

    await waiter.delete("/v1/queue")
    await host.post(f"/v1/rooms/{code}/leave")
    for socket in (line, visitor):
        await socket.close()
    return line.frames, visitor.frames
