"""A table's socket answers for the table's GET routes."""

import pytest


async def get(stream, route, **query):
    await stream.send(type="get", route=route, request_id=route, **query)
    answer = await stream.next("answer", "refusal")
    assert answer["request_id"] == route
    return answer


async def test_the_socket_gives_what_the_routes_give(system):
    player, other = await system.table()
    for phrase in ("hello", "good_game"):
        await other.post("chat", phrase=phrase)
    stream = await player.connect()

    chat = (await get(stream, "chat", after=1))["value"]

    assert chat == await player.get("chat?after=1")
    assert [message["phrase"] for message in chat["messages"]] == ["good_game"]
    assert (await get(stream, "voice"))["value"] == await player.get("voice")


async def test_the_socket_gives_the_record_only_once_the_match_is_over(system):
    player = await (await system.guest()).practice(level="easy")
    assert (await get(await player.connect(), "record"))["code"] == "match_not_over"

    await player.post("leave")

    assert (await get(await player.connect(), "record"))["value"] == await player.get("record")


@pytest.mark.parametrize(("route", "query"), [("analysis", {}), ("chat", {"after": -1})])
async def test_a_malformed_question_is_refused(system, route, query):
    player = await (await system.guest()).practice()

    assert (await get(await player.connect(), route, **query))["code"] == "invalid_request"
