"""The tour's scene of announcements, a message and maintenance."""


async def reaching_players(system, admin):
    """Gives the frames of a player's line, and of a visitor's socket."""
    player, soon_ms = await system.guest(), system.clock.now_ms() + 60_000
    line, visitor = await player.open_line(), await system.visitor().open_bulletin()

    made = await admin.post("/v1/staff/announcements", text="Merhaba", until_ms=soon_ms)
    await admin.call("PUT", "/v1/staff/maintenance", {"text_en": "Upgrade", "until_ms": soon_ms})
    await admin.get("/v1/staff/maintenance")
    await system.visitor().get("/v1/bulletin")
    assert await player.refused("/v1/queue", players=2) == (409, "maintenance")
    for socket in (line, visitor):
        await socket.shows("bulletin", lambda shown: shown["maintenance"])
    await admin.delete("/v1/staff/maintenance")
    await admin.delete(f"/v1/staff/announcements/{made['announcement']['announcement_id']}")
    await admin.get("/v1/staff/announcements")

    await admin.post(f"/v1/staff/players/{player.account_id}/messages", text="Selam")
    await admin.get(f"/v1/staff/players/{player.account_id}/messages")
    await player.get("/v1/me/staff-messages")
    for socket in (line, visitor):
        await socket.close()
    return line.frames, visitor.frames
