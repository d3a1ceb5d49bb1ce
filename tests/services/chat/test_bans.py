"""The gateway turns such an account away, so these call chat as a studio's gateway would."""

import pytest

from pisti_chat import schema
from pisti_chat.rebuild import PROJECTIONS
from pisti_contracts import chat_pb2 as pb
from pisti_contracts import voice_pb2 as voice
from pisti_contracts.interfaces import ChatService, VoiceService
from pisti_platform.inspection import Inspection
from pisti_platform.refusals import Refusal
from tests.services.chat.talk import ban, lift_ban, say
from tests.support.players import PASSWORD


async def outcomes(system, player):
    """Of every call about the player's table."""
    chat, voices = system.client(ChatService), system.client(VoiceService)
    at = {"table_id": player.table_id, "account_id": player.account_id}
    found = set()
    for call, request in (
        (chat.say, pb.SayRequest(**at, text="selam")),
        (chat.list_messages, pb.ListMessagesRequest(**at)),
        (chat.mute_seat, pb.MuteSeatRequest(**at, seat=1, muted=True)),
        (chat.block_seat, pb.BlockSeatRequest(**at, seat=1, blocked=True)),
        (chat.report_seat, pb.ReportSeatRequest(**at, seat=1, reason="other")),
        (voices.get_voice, voice.GetVoiceRequest(caller=at)),
    ):
        try:
            await call(request)
            found.add("done")
        except Refusal as refusal:
            found.add(refusal.code)
    return found


@pytest.mark.parametrize("ending", ["lifted", "run out"])
async def test_a_ban_takes_chat_away_until_it_ends(system_on_either, ending):
    system = system_on_either
    player = await (await system.guest()).practice()

    await ban(system, player, hours=1)
    assert await outcomes(system, player) == {"account_banned"}
    assert await system.faults() == []

    await (lift_ban(system, player) if ending == "lifted" else system.jump(3600))
    await system.advance(1)
    assert await outcomes(system, await player.practice()) == {"done"}
    assert await system.faults() == []


async def test_a_ban_for_good_takes_the_place_of_a_short_one(system):
    player = await (await system.guest()).practice()
    await ban(system, player, hours=1)
    await ban(system, player)

    await system.jump(3601)

    assert await outcomes(system, player) == {"account_banned"}


async def test_a_banned_players_lines_can_still_be_exported(system):
    player = await (await system.guest()).practice()
    await say(player, "selam")
    await ban(system, player)

    request = pb.ListOwnMessagesRequest(account_id=player.account_id)
    [line] = (await system.client(ChatService).list_own_messages(request)).messages
    assert line.text == "selam"


async def test_a_deleted_account_can_leave_nothing_new_in_chat(system):
    player = await (await system.sign_up()).practice()
    await player.post("/v1/me/deletion", password=PASSWORD)
    await system.advance(20)

    assert await outcomes(system, player) == {"account_not_found"}
    assert await system.faults() == []


async def test_the_audit_finds_a_ban_on_the_wrong_account_and_rebuild_mends_it(system):
    player = await (await system.guest()).practice()
    await ban(system, player)
    await system.advance(1)
    database = system.databases["chat"]
    await database.write(
        lambda t: t.execute(schema.barred_accounts.update().values(account_id="x"))
    )

    assert await system.faults() == [
        f"account {player.account_id} is stored as free to talk, but is banned for good",
        "account x is stored as banned for good, but is free to talk",
    ]
    await PROJECTIONS["barred_accounts"](Inspection(database, system.databases), lambda *_: None)
    assert await system.faults() == []
