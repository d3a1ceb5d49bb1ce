from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from tests.services.chat.talk import heard, new_table, published, put, say


async def test_a_mute_hides_one_seat_from_one_player(system):
    player, loud, partner, _ = await system.table(4)
    stream = await player.connect()
    await put(player, "mutes/1")
    await put(player, "mutes/1")
    await say(loud, "bir")
    await say(partner, "selam")

    assert (await stream.next("chat"))["text"] == "selam"
    assert await heard(player) == ["selam"]
    assert await heard(partner) == await heard(loud) == ["bir", "selam"]
    assert (await player.get("chat"))["muted_seats"] == [1]
    assert (await loud.get("chat"))["muted_seats"] == []

    await player.delete("mutes/1")
    assert await heard(player) == ["bir", "selam"]


async def test_a_mute_ends_with_its_table(system):
    player, loud = await system.table()
    await put(player, "mutes/1")
    await new_table(player, loud)
    await say(loud, "selam")
    assert await heard(player) == ["selam"]


async def test_a_block_follows_the_player_to_any_table_and_seat(system_on_either):
    player, loud = await system_on_either.table()
    await put(player, "blocks/1")
    await new_table(loud, player)
    stream = await player.connect()
    await say(loud, "selam")
    await say(player, "merhaba")

    assert (await stream.next("chat"))["text"] == "merhaba"
    assert (await player.get("chat"))["blocked_seats"] == [0]
    assert await heard(loud) == ["selam", "merhaba"]

    (block,) = (await player.get("/v1/blocks"))["blocks"]
    assert block["name"] == (await player.state())["seats"][0]["name"]
    await loud.delete(f"/v1/blocks/{block['block_id']}")
    assert await heard(player) == ["merhaba"]
    await player.delete(f"/v1/blocks/{block['block_id']}")
    assert await heard(player) == ["selam", "merhaba"]


async def test_each_start_and_end_of_a_block_is_published_once(system_on_either):
    player, loud = await system_on_either.table()
    for _ in range(2):
        await put(player, "blocks/1")
    for _ in range(2):
        await player.delete("blocks/1")
    for event in (PlayerBlocked, PlayerUnblocked):
        assert await published(system_on_either, event) == [
            event(account_id=player.account_id, blocked_account_id=loud.account_id)
        ]
    assert await system_on_either.faults() == []


async def test_only_another_seat_of_the_table_can_be_hidden(system):
    player, _ = await system.table()
    for path in ("mutes/0", "mutes/2", "blocks/0", "blocks/-1", "blocks/x", "blocks/99999999999"):
        assert (await player.call("PUT", path)).refusal == (422, "invalid_request")


async def test_blocks_have_a_limit(system, monkeypatch):
    monkeypatch.setattr("pisti_chat.messages.blocks_and_mutes.MOST_BLOCKS", 1)
    player, *_ = await system.table(4)
    await put(player, "blocks/1")
    await put(player, "blocks/1")
    assert (await player.call("PUT", "blocks/2")).refusal == (409, "too_many_blocks")


async def test_no_answer_tells_a_bot_from_a_person(system):
    player, other = await system.guest(), await system.guest()
    for person in (player, other):
        await person.queue(4)
    await system.advance(10)
    assert await player.seated_at() == await other.seated_at()
    state, persons_seat = await player.state(), (await other.state())["seat"]
    bots_seat = min({0, 1, 2, 3} - {state["seat"], persons_seat})

    async def answers_about(seat):
        calls = [
            ("PUT", f"mutes/{seat}"),
            ("PUT", f"blocks/{seat}"),
            ("POST", "reports", {"seat": seat}),
            ("POST", "reports", {"seat": seat, "number": 1}),
        ]
        answers = [(await player.call(*call))[:2] for call in calls]
        chat = await player.get("chat")
        assert chat["muted_seats"] == chat["blocked_seats"] == [seat]
        for (block,) in (
            (await player.get("/v1/me/export"))["blocks"],
            (await player.get("/v1/blocks"))["blocks"],
        ):
            assert block.pop("name") == state["seats"][seat]["name"]
            answers.append({key: len(str(value)) for key, value in block.items()})
        answers.append((await player.get("/v1/me/conduct"))["reports"][-1] | {"seat": None})
        return [
            *answers,
            await player.delete(f"mutes/{seat}"),
            await player.delete(f"blocks/{seat}"),
        ]

    assert await answers_about(bots_seat) == await answers_about(persons_seat)
    assert len(await published(system, PlayerBlocked)) == 1
