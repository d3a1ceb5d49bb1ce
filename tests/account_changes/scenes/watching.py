from tests.account_changes import steps
from tests.account_changes.scenes import CALM_MS, scene, stays_if, yes_if
from tests.account_changes.stage import TICK_SECONDS
from tests.services.gateway.watching.steps import look, look_on


@scene("Watching: her view of Can's match", "Watching: she can open it again")
async def onlooker(cell):
    await cell.stage.wait_until(CALM_MS)
    ada, can = await cell.cast()
    rival = await cell.stage.member()
    code = (await can.post("/v1/rooms", players=2, allows_onlookers=True))["code"]
    await rival.post(f"/v1/rooms/{code}/join")
    await can.call("POST", f"/v1/rooms/{code}/start")
    can.table_id = rival.table_id = (await can.get(f"/v1/rooms/{code}"))["table_id"]
    await steps.deal(can, rival)
    stream = await look_on(ada, can.table_id)

    await cell.change()
    await cell.stage.pass_time(TICK_SECONDS)

    ada = await ada.signed_in_again()
    may_open = ada and (await look(ada, can.table_id)).status == 200
    return stays_if(await _is_shown_the_next_card(stream, can, rival)), yes_if(may_open)


async def _is_shown_the_next_card(stream, *players):
    mover = players[(await players[0].state())["turn"]]
    seq = (await mover.play())["seq"]
    try:
        while (await stream.next("card_played"))["seq"] < seq:
            pass
    except ConnectionError:
        return False
    finally:
        await stream.close()
    return True
