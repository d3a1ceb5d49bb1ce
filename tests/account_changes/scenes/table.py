from tests.account_changes import steps
from tests.account_changes.scenes import CALM_MS, is_allowed, scene, stays_if, yes_if
from tests.account_changes.stage import TICK_SECONDS
from tests.services.chat.talk import heard
from tests.services.chat.voice.calls import OFFER, speakers


@scene(
    "Seat: at an unstaked match",
    "Chat: her lines, as Can sees them",
    "Chat: that session can write to Can",
)
async def unstaked_match(cell):
    await cell.stage.wait_until(CALM_MS)
    ada, can = await cell.cast()
    await steps.sit_in_private(ada, can)
    await steps.deal(ada, can)
    await cell.stage.settle()
    await ada.post("chat", text="kolay gelsin")
    assert await heard(can) == ["kolay gelsin"]

    await cell.change()

    await is_allowed(ada, "chat", text="eline sağlık")
    lines = await heard(can)
    return await _seat(ada, can), stays_if("kolay gelsin" in lines), yes_if("eline sağlık" in lines)


@scene("Seat: at a staked match")
async def staked_match(cell):
    await cell.stage.wait_until(CALM_MS)
    ada, can = await cell.cast()
    await steps.sit_in_public(cell.stage, ada, can, "kapalicarsi")
    await steps.deal(ada, can)

    await cell.change()

    assert await steps.chips(cell.stage, ada) == (steps.WELCOME - steps.STAKE, steps.STAKE)
    return [await _seat(ada, can)]


async def _seat(ada, can):
    """The match goes on either way."""
    state = await can.state()
    assert state["status"] == "playing"
    if state["seats"][1 - state["seat"]]["left"]:
        return "gone"
    ada = await ada.signed_in_again()
    assert ada and (await ada.state())["hand"], "she has a seat at which she cannot play"
    return "stays"


@scene("Voice: Can hears her microphone", "Voice: that session hears Can")
async def voice(cell):
    # By itself, as Janus drops a link after 30 s of real time.
    await cell.stage.wait_until(CALM_MS + 1000)
    ada, can = await cell.cast(vip=True)
    await steps.sit_in_private(ada, can)
    await steps.deal(ada, can)
    await cell.stage.settle()
    for player in (ada, can):
        await player.post("voice/speak", offer=OFFER)
    assert 0 in await speakers(can)

    await cell.change()
    await cell.stage.pass_time(TICK_SECONDS)

    hers = await ada.call("GET", "voice")
    return yes_if(0 in await speakers(can)), yes_if(1 in hers.body.get("speakers", ()))
