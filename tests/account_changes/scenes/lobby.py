from tests.account_changes.scenes import scene, stays_if, yes_if


@scene("Lobby: Can sees her open room")
async def her_open_room(cell):
    ada, can = await cell.cast()
    code = await _open_to_all(ada)
    assert await _is_listed(code, can)

    await cell.change()

    return [stays_if(await _is_listed(code, can))]


@scene("Lobby: she sees Can's")
async def cans_open_room(cell):
    ada, can = await cell.cast()

    await cell.change()

    ada = await ada.signed_in_again()
    code = await _open_to_all(can)
    return [yes_if(ada and await _is_listed(code, ada))]


async def _open_to_all(host):
    return (await host.post("/v1/rooms", players=2, open_to_all=True))["code"]


async def _is_listed(code, viewer):
    """A page of another size than the lobby's is read afresh, with no wait for the clock."""
    answer = await viewer.call("GET", "/v1/lobby/rooms?limit=100")
    return answer.status == 200 and any(room["code"] == code for room in answer.body["rooms"])
