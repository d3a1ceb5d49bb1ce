"""The scene of a league night and its invitations, for test_answers.py."""


async def a_league_night(system, admin):
    host, friend, newcomer = [await system.sign_up() for _ in range(3)]
    name = (await friend.get("/v1/me"))["username"]
    night = await host.post("/v1/tournaments", format="knockout")
    path = f"/v1/tournaments/{night['tournament_id']}"
    line = await host.open_line()
    await line.watch("invitees", night["tournament_id"])
    await host.post(f"{path}/invitations", usernames=[name])
    await friend.delete(f"{path}/invitation")
    await newcomer.post(
        f"{path}/invitation", link_code=(await host.post(f"{path}/link"))["link_code"]
    )
    await host.delete(f"{path}/link")
    declined, _ = (await host.get(f"{path}/invitations"))["invitees"]
    await host.delete(f"{path}/invitations/{declined['invitation_id']}")
    await host.post(f"{path}/start", call_only=True)

    for_staff = path.replace("/v1", "/v1/staff")
    await admin.post(f"{for_staff}/invitations", usernames=[name])
    await admin.post(f"{for_staff}/link")
    await admin.delete(f"{for_staff}/link")
    first = (await admin.get(f"{for_staff}/invitations"))["invitees"][0]
    await admin.delete(f"{for_staff}/invitations/{first['invitation_id']}")

    await host.post(f"{path}/cancellation")
    await line.close()
    return line.frames
