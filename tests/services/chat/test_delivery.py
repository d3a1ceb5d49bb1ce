import asyncio

import pytest

from tests.services.chat.talk import ABUSE, heard, say


async def test_a_line_reaches_every_seat_of_its_table_and_no_other_table(system):
    people, (stranger, _) = await system.table(4), await system.table()
    streams, elsewhere = [await one.connect() for one in people], await stranger.connect()

    message = await people[2].post("chat", text="Eline sağlık")
    await stranger.post("chat", text="Selam")

    at_ms = system.clock.now_ms()
    assert message == {
        "number": 1,
        "seat": 2,
        "text": "Eline sağlık",
        "phrase": None,
        "at_ms": at_ms,
    }
    for person, stream in zip(people, streams, strict=True):
        assert await stream.next("chat") == {"type": "chat"} | message
        assert (await person.get("chat"))["messages"] == [message]
    assert (await elsewhere.next("chat"))["text"] == "Selam"
    assert await heard(stranger) == ["Selam"]


async def test_a_refused_line_reaches_nobody_and_takes_no_number(system):
    player, other = await system.table()
    stream = await other.connect()
    assert (await say(player, ABUSE)).refusal == (422, "message_blocked")
    await say(player, "pardon")
    first = await stream.next("chat")
    assert (first["number"], first["text"]) == (1, "pardon")
    assert await heard(other) == await heard(player) == ["pardon"]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "chat", {"text": "selam"}),
        ("POST", "chat", {"text": 7}),
        ("GET", "chat", None),
        ("PUT", "mutes/0", None),
        ("PUT", "blocks/x", None),
        ("POST", "reports", {"seat": 0}),
    ],
)
async def test_a_stranger_finds_no_table(system, method, path, body):
    player, _ = await system.table()
    stranger = await system.guest()
    stranger.table_id = player.table_id
    assert (await stranger.call(method, path, body)).refusal == (404, "table_not_found")


async def test_a_quick_phrase_travels_as_its_name(system):
    player, other = await system.table()
    phrases = ["hello", "pisti", "good_game", "congratulations"]
    for phrase in phrases:
        await player.post("chat", phrase=phrase)
    messages = (await other.get("chat"))["messages"]
    assert [(one["phrase"], one["text"]) for one in messages] == [(p, None) for p in phrases]


async def test_what_is_no_line_is_refused_with_its_cause_and_costs_no_warning(system):
    player, _ = await system.table()
    for body, code in [
        ({"text": ""}, "message_empty"),
        ({"text": " \u200b\u3164 "}, "message_empty"),
        ({"text": "ş" * 301}, "message_too_long"),
        ({"text": "a\x00b"}, "control_characters"),
        ({"text": "a\nb"}, "control_characters"),
        ({"text": "\x1b[31mred"}, "control_characters"),
        ({"text": "a\u202eb"}, "control_characters"),
        ({}, "invalid_request"),
        ({"text": ["a"]}, "invalid_request"),
        ({"phrase": "bye"}, "invalid_request"),
        ({"phrase": "hello", "text": "selam"}, "invalid_request"),
    ]:
        assert await player.refused("chat", **body) == (422, code), body
    assert 400 <= (await player.call("POST", "chat", b'{"text": "\\ud800"}')).status < 500
    assert await heard(player) == []
    assert (await player.get("/v1/me/conduct"))["sanctions"] == []


async def test_text_is_passed_on_as_written(system_on_either):
    player, other = await system_on_either.table()
    texts = ["<b>selam</b>", "=1+1", "'); DROP TABLE messages; --", "👨‍👩‍👧 İyi akşamlar", "%s {0}"]
    for text in texts:
        await player.post("chat", text=f" {text}\r\n", request_id=f"\x00{text}")
    assert await heard(other) == texts


async def test_the_same_request_again_says_and_costs_nothing_more(system_on_either):
    player, other = await system_on_either.table()
    for text in ("selam", ABUSE):
        answers = await asyncio.gather(*(say(player, text, request_id=text) for _ in range(4)))
        assert all(answer.body == answers[0].body for answer in answers)
    assert await heard(other) == ["selam"]
    assert len((await player.get("/v1/me/conduct"))["sanctions"]) == 1


async def test_lines_said_at_once_are_numbered_without_gap_or_repeat(system_on_either):
    people = await system_on_either.table(4)
    said = await asyncio.gather(
        *(person.post("chat", text=f"selam {n}") for person in people for n in range(3))
    )
    assert sorted(message["number"] for message in said) == list(range(1, 13))


async def test_a_client_catches_up_from_its_last_number_also_after_a_restart(system, monkeypatch):
    monkeypatch.setattr("pisti_chat.messages.store.MOST_AT_ONCE", 2)
    player, other = await system.table()
    for n in range(4):
        await say(player, f"selam {n}")
    await system.restart()
    for after, numbers, more in [(1, [2, 3], True), (3, [4], False), (4, [], False)]:
        page = await other.get(f"chat?after={after}")
        assert ([one["number"] for one in page["messages"]], page["more"]) == (numbers, more)


async def test_one_who_left_is_out_of_the_talk_until_the_match_is_over(system):
    leaver, other = await system.table()
    await leaver.post("leave")
    await say(other, "gitti")
    assert (await say(leaver, "selam")).refusal == (403, "left_table")
    assert (await leaver.call("GET", "chat")).refusal == (403, "left_table")
    await leaver.post("reports", seat=1)
    await other.post("leave")
    await system.advance(1)
    assert await heard(leaver) == ["gitti"]


async def test_chat_closes_five_minutes_after_the_match_and_stays_readable(system):
    player = await (await system.guest()).practice()
    await player.post("leave")
    await system.jump(299)
    assert (await say(player, "iyi oyundu")).status == 200
    await system.jump(1)
    assert (await say(player, "selam")).refusal == (409, "chat_closed")
    assert await heard(player) == ["iyi oyundu"]


async def test_nothing_is_delivered_that_is_not_on_disk(system):
    player, other = await system.table()
    stream = await other.connect()
    system.databases["chat"].is_down = True
    assert (await say(player, "kayıp")).refusal == (503, "unavailable")
    system.databases["chat"].is_down = False
    await say(player, "selam")
    assert (await stream.next("chat"))["text"] == "selam"
