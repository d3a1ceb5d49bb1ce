"""Chat goes by what it has heard of a table."""

import pytest

from pisti_chat import schema
from pisti_chat.rebuild import PROJECTIONS
from pisti_chat.tables import rules, store
from pisti_contracts import table_pb2 as pb
from pisti_platform.auditing.slicing import slices
from pisti_platform.inspection import Inspection
from tests.services.chat.talk import CARD_INFO, Staff, heard, put, say
from tests.support.players import on_turn

DAY = 86_400


async def is_let_through(player):
    answer = await say(player, CARD_INFO)
    assert answer.status == 200 or answer.body["reason"] == "card_info"
    return answer.status == 200


async def between_hands(start_system):
    """The first hand has just been scored, and the next is due in 7 s."""
    system = await start_system(pace=1)
    people = await system.table()
    player, other = await on_turn(people)
    for _ in range(24):
        await player.play()
        await other.play()
    await system.settle()
    return system, *people


async def public_table(system):
    """A player, another person's seat, and a bot's."""
    player, other = await system.guest(), await system.guest()
    for person in (player, other):
        await person.queue(4)
    await system.advance(10)
    assert await player.seated_at() == await other.seated_at()
    seats = [(await person.state())["seat"] for person in (player, other)]
    return player, seats[1], min({0, 1, 2, 3} - set(seats))


async def rebuild(system, name):
    inspection = Inspection(system.databases["chat"], system.databases)
    await PROJECTIONS[name](inspection, lambda *_: None)


async def test_chat_at_a_known_table_goes_on_while_the_table_service_hangs(system, table_service):
    player, other = await system.table()
    stranger = await system.guest()
    stranger.table_id = player.table_id
    await system.settle()
    table_service.hang()

    await other.post("chat", text="selam")
    assert await heard(player) == ["selam"]
    await put(player, "mutes/1")
    await put(player, "blocks/1")
    await player.post("reports", seat=1)
    assert await player.refused("chat", text=7) == (422, "invalid_request")
    assert await stranger.refused("chat", text="selam") == (404, "table_not_found")


async def test_no_chat_route_fetches_a_seats_state(system, table_service):
    player, _ = await system.table()

    assert (await say(player, "selam")).status == 200
    assert (await player.call("PUT", "blocks/x")).refusal == (422, "invalid_request")
    assert (await player.call("GET", "voice")).status == 200
    assert table_service.asked == {"get_seating"}


@pytest.mark.parametrize(
    ("method", "path"), [("GET", "chat"), ("PUT", "mutes/1"), ("GET", "voice")]
)
async def test_a_request_to_chat_counts_as_presence(system, method, path):
    talker, silent = await system.table()

    for _ in range(2):
        await system.advance(30)
        assert (await talker.call(method, path)).status == 200

    assert [seat["left"] for seat in (await silent.state())["seats"]] == [False, True]


async def test_a_table_that_chat_has_not_heard_of_has_chat_but_no_card_talk(system, hearing):
    hearing.clear()
    player, other = await system.table()
    stream = await other.connect()
    stranger = await system.guest()
    stranger.table_id = player.table_id

    await player.post("chat", text="selam")

    assert (await stream.next("chat"))["text"] == "selam"
    assert not await is_let_through(player)
    assert await stranger.refused("chat", text="selam") == (404, "table_not_found")
    assert await system.faults() == []


async def test_an_unknown_table_that_cannot_be_asked_is_an_outage(system, hearing, table_service):
    hearing.clear()
    player, _ = await system.table()
    table_service.refuse()
    assert await player.refused("chat", text="selam") == (503, "unavailable")


async def test_a_deal_that_chat_has_not_heard_of_lets_no_card_talk_through(system, hearing):
    people = await system.table(dealt=False)
    await system.settle()
    assert not await is_let_through(people[0])

    hearing.clear()
    for person in people:
        await person.send_seed()
    assert not await is_let_through(people[0])


async def test_cards_may_be_named_between_hands_until_the_next_is_due(start_system, hearing):
    system, player, _ = await between_hands(start_system)
    hearing.clear()

    await system.advance(6)
    assert await is_let_through(player)
    await system.advance(1)
    assert (await player.state())["hand_number"] == 2
    assert not await is_let_through(player)


def test_a_pause_ends_with_the_next_deal_and_is_not_believed_before_its_time():
    opened = pb.TableOpened(spec=pb.TableSpec(seats=[pb.SeatSpec(account_id="a")]))
    ended = pb.HandEnded(hand_number=1, at_ms=1000, next_hand_at_ms=8000)
    paused = rules.evolve(rules.evolve(None, opened), ended)
    dealt = rules.evolve(paused, pb.HandStarted(hand_number=2))

    assert [paused.hand_may_be_on(at) for at in (999, 1000, 7499, 7500)] == [1, 0, 0, 1]
    assert dealt.hand_may_be_on(2000)
    assert rules.evolve(dealt, ended) == rules.evolve(dealt, opened) == dealt


@pytest.mark.parametrize("told_by", ["the table's answer", "events"])
async def test_one_who_has_just_left_neither_talks_nor_hears(
    system, hearing, table_service, told_by
):
    leaver, other = await system.table()
    await system.settle()
    if told_by != "events":
        hearing.clear()

    await leaver.post("leave")
    if told_by == "events":
        await system.settle()
        table_service.refuse()

    assert await leaver.refused("chat", text="selam") == (403, "left_table")
    assert (await leaver.call("GET", "chat")).refusal == (403, "left_table")
    assert (await say(other, "gitti")).status == 200


async def test_a_match_that_has_just_ended_can_be_talked_over_by_all(
    system, hearing, table_service
):
    leaver, other = await system.table()
    await leaver.post("leave")
    await system.settle()
    hearing.clear()
    await other.post("leave")
    await system.advance(1)
    # So that the answer comes only after chat has read its own records.
    table_service.before_answering = system.settle

    assert await is_let_through(other)
    assert await heard(leaver) == [CARD_INFO]


async def test_with_the_table_service_down_a_bot_and_a_person_are_blocked_alike(
    system, table_service
):
    player, *seats = await public_table(system)
    names = [(await player.state())["seats"][seat]["name"] for seat in seats]

    async def statuses():
        return [(await player.call("PUT", f"blocks/{seat}")).status for seat in seats]

    table_service.refuse()
    assert await statuses() == [503, 503]
    table_service.recover()
    await player.get("chat")
    await system.settle()
    table_service.refuse()
    assert await statuses() == [200, 200]
    assert (await player.get("chat"))["blocked_seats"] == sorted(seats)
    assert {one["name"] for one in (await player.get("/v1/blocks"))["blocks"]} == set(names)


async def test_with_the_table_service_down_staff_read_card_talk_only_of_a_finished_match(
    system, table_service
):
    finished, running = [await (await system.guest()).practice() for _ in range(2)]
    for player in (finished, running):
        await say(player, CARD_INFO)
    await finished.post("leave")
    await system.advance(1)
    table_service.refuse()

    for player, text in ((finished, CARD_INFO), (running, "")):
        assert [one.text for one in (await Staff(system).chat_of(player.table_id)).messages] == [
            text
        ]


async def test_the_audit_finds_a_changed_lost_or_invented_table_and_rebuild_mends_it(
    system_on_either,
):
    system, seatings = system_on_either, schema.seatings
    changed, lost = [(await system.table())[0].table_id for _ in range(2)]
    await system.settle()
    database = system.databases["chat"]
    before = await database.read(store.find_all)

    def damage(transaction):
        transaction.execute(seatings.update().filter_by(table_id=changed).values(hand_number=7))
        transaction.execute(seatings.update().filter_by(table_id=lost).values(table_id="x"))

    await database.write(damage)

    assert set(await system.faults()) == {
        f"table {changed} has hand_number 7, but its events give 1",
        f"table {lost} was opened, but is not stored",
        "table x is stored, but was never opened",
    }
    await rebuild(system, "seatings")
    assert await database.read(store.find_all) == before


async def test_a_rebuild_keeps_what_is_heard_while_it_runs(system):
    player, _ = await system.table()
    await system.settle()
    database, projection = system.databases["chat"], PROJECTIONS["seatings"]
    await database.write(lambda t: t.execute(schema.seatings.update().values(hand_number=7)))
    parts = slices(Inspection(database, system.databases), projection.scope)
    [[entry]] = [await projection.entries(part) async for part in parts]

    await player.post("leave")
    await system.settle()
    await database.write(projection.mend, entry)

    assert await system.faults() == []


async def test_a_table_is_forgotten_ninety_days_after_its_match(system_on_either):
    system = system_on_either
    player, *_ = await public_table(system)
    await player.get("chat")
    await player.post("leave")
    await system.advance(120)
    database = system.databases["chat"]

    async def kept():
        finds = (store.find, store.find_bot_names)
        return [bool(await database.read(find, player.table_id)) for find in finds]

    await system.jump(89 * DAY)
    assert await kept() == [True, True]
    await system.jump(DAY)
    await rebuild(system, "seatings")
    assert await kept() == [False, False]
    assert await system.faults() == []
