import asyncio

import pytest

from pisti_contracts.chat_review_pb2 import PardonRequest
from pisti_platform.settings import CannotStart
from tests.services.chat.talk import ABUSE, CARD_INFO, SPAM, Staff, heard, new_table, say

DAY = 86_400


async def offend(player, times):
    return [await say(player, ABUSE) for _ in range(times)][-1]


@pytest.mark.parametrize(
    ("text", "reason", "told"),
    [(ABUSE, "abuse", "abuse"), (CARD_INFO, "card_info", "cards"), (SPAM, "spam", "spam")],
)
async def test_the_sender_is_warned_and_told_why(system, text, reason, told):
    player, _ = await system.table()
    status, body, _ = await say(player, text)
    assert (status, body["reason"], body["sanction"]) == (422, reason, "warning")
    assert told in body["detail"]


async def test_three_warnings_are_followed_by_ever_longer_mutes(start_system):
    system = await start_system(chat_after_match_seconds=DAY)
    player, other = await system.table()
    minutes = []
    for _ in range(8):
        await new_table(player, other)
        now_ms = system.clock.now_ms()
        until_ms = (await say(player, ABUSE)).body["until_ms"] or now_ms
        minutes.append((until_ms - now_ms) / 60_000)
        await system.jump((until_ms - now_ms) / 1000)
    assert minutes == [0, 0, 0, 5, 30, 240, 1440, 1440]


async def test_a_mute_holds_for_phrases_other_tables_and_restarts_until_its_time_is_up(system):
    player, other = await system.table()
    until_ms = (await offend(player, 4)).body["until_ms"]
    await system.restart(down_seconds=299)
    await new_table(player, other)

    status, body, _ = await player.call("POST", "chat", {"phrase": "hello"})
    assert (status, body["code"], body["reason"]) == (422, "chat_muted", "abuse")
    assert body["retry_after_seconds"] == 1
    assert (await player.get("chat"))["silence"] == {"reason": "abuse", "until_ms": until_ms}
    assert (await other.get("chat"))["silence"] is None

    await system.jump(1)
    assert (await say(player, "selam")).status == 200


async def test_the_standing_counts_down_to_the_mute_and_names_its_end(system_on_either):
    system = system_on_either
    player, _ = await system.table()

    async def standing():
        found = await player.get("/v1/me/chat")
        keys = ("warnings", "offences_until_mute", "next_mute_minutes", "muted_until_ms")
        return tuple(found[key] for key in keys)

    seen = [await standing()]
    for _ in range(4):
        await say(player, SPAM)
        seen.append(await standing())
    now_ms = system.clock.now_ms()
    until_ms = now_ms + 300_000
    warned = [(0, 4, 5, None), (1, 3, 5, None), (2, 2, 5, None), (3, 1, 5, None)]
    assert seen == [*warned, (3, 1, 30, until_ms)]
    latest = (await player.get("/v1/me/chat"))["latest"]
    assert latest == {"reason": "spam", "at_ms": now_ms, "until_ms": until_ms}

    await system.jump(300)
    assert await standing() == (3, 1, 30, None)


async def test_lines_sent_at_once_earn_one_mute_and_not_the_whole_ladder(system_on_either):
    player, _ = await system_on_either.table()
    await asyncio.gather(*(say(player, ABUSE) for _ in range(8)))
    sanctions = (await player.get("/v1/me/conduct"))["sanctions"]
    assert [one["until_ms"] is None for one in sanctions] == [True, True, True, False]


async def test_offences_are_forgotten_after_seven_days(system):
    player, other = await system.table()
    await offend(player, 3)
    await system.jump(7 * DAY)
    await new_table(player, other)
    assert (await offend(player, 1)).body["sanction"] == "warning"


async def test_a_pardon_ends_the_mute_and_the_count(system):
    player, _ = await system.table()
    await offend(player, 4)
    await Staff(system).service.pardon(PardonRequest(account_id=player.account_id))
    assert (await offend(player, 1)).body["sanction"] == "warning"


async def test_the_ninth_message_in_ten_seconds_must_wait(start_system):
    system = await start_system(rate_limits=True)
    player, other = await system.table()
    for n in range(8):
        await player.post("chat", text=f"selam {n}")
    await system.advance(4)
    status, body, _ = await say(player, "merhaba")
    assert (status, body["code"], body["retry_after_seconds"]) == (422, "chat_flood", 6)
    assert (await say(other, "merhaba")).status == 200
    await system.advance(6)
    assert (await say(player, "merhaba")).status == 200


async def test_the_same_words_a_fourth_time_are_a_flood_however_they_are_dressed(system):
    player, other = await system.table()
    for text in ("hadi artık", "HADİ ARTIK", "hadi  artik!"):
        await player.post("chat", text=text)
    assert (await say(player, "Hadi artık...")).refusal == (422, "chat_flood")
    assert len(await heard(other)) == 3
    assert (await player.get("/v1/me/conduct"))["sanctions"] == []


async def test_an_operators_words_are_blocked(start_system, tmp_path):
    (words := tmp_path / "words.txt").write_text("\ufeff# ours\r\nZırtapoz*\r\n", encoding="utf-8")
    player, _ = await (await start_system(chat_words_file=words)).table()
    assert (await say(player, "ZIRTAPOZLAR")).refusal == (422, "message_blocked")
    assert (await say(player, "ours")).status == 200


async def test_a_missing_word_file_stops_the_start_and_is_named(start_system, tmp_path):
    with pytest.raises(CannotStart, match="PISTI_CHAT_WORDS_FILE"):
        await start_system(chat_words_file=tmp_path / "absent.txt")


async def test_a_refused_line_says_where_the_player_stands_also_when_it_is_repeated(system):
    player, _ = await system.table()
    await offend(player, 1)
    for _ in range(2):
        body = (await say(player, ABUSE, request_id="again")).body
        facts = (body["warnings"], body["offences_until_mute"], body["next_mute_minutes"])
        assert facts == (2, 2, 5)
