"""Who may watch a table, and what reaches them."""

import asyncio

import aiohttp
import pytest

from pisti_contracts.interfaces import ProfileService
from pisti_contracts.profiles_pb2 import ChangeProfileRequest
from pisti_contracts.table_pb2 import MODE_QUICK, OpenRequest, SeatSpec, TableSpec
from pisti_gateway.watching import causes
from pisti_platform.ids import new_id
from pisti_table_link.interface import Tables
from tests.services.gateway.watching.steps import look, look_on, meet, public_table
from tests.support.players import on_turn, play_out

CANNOT_WATCH = (404, "cannot_watch")
CUT_OFF = 4404


async def play_next(people):
    mover, _ = await on_turn(people)
    return (await mover.play())["seq"]


async def test_an_onlooker_sees_a_seats_state_less_what_is_its_own(system):
    people, onlooker = await public_table(system), await system.guest()
    await play_next(people)
    # The other may have taken the pile, and so have seen its face-down cards.
    has_not_played, _ = await on_turn(people)

    seen, own = (await look(onlooker, people[0].table_id)).body, await has_not_played.state()

    its_own = {"seat", "hand", "pledged", "revealed", "left_because", "repeat_opponent"}
    assert own.keys() - seen.keys() == its_own | {"watchable"}
    assert seen.pop("clock").items() < own["clock"].items()
    assert seen == {name: own[name] for name in seen}
    assert (await look(system.visitor(), people[0].table_id)).status == 401


async def test_a_whole_match_comes_in_order_with_no_chat_and_no_seed(system):
    people, onlooker = await public_table(system, dealt=False), await system.guest()
    table_id = onlooker.table_id = people[0].table_id
    stream, heard_by_seat = await look_on(onlooker, table_id), await people[1].connect()
    for person in people:
        await person.send_seed()
    await people[0].post("chat", text="kolay gelsin")
    await heard_by_seat.next("chat")
    await stream.send(type="play", card="2C", request_id="mine")
    await play_out(people)

    assert await stream.closed_with() == 1000
    record, (state, *events) = await people[0].get("record"), stream.frames
    first = state["state"]["seq"] + 1
    assert [one["seq"] for one in events] == list(range(first, first + len(events)))
    played = [one["card"] for one in events if one["type"] == "card_played"]
    assert played == [card for hand in record["hands"] for card in hand["plays"]]
    late = await look_on(onlooker, table_id)
    assert await late.closed_with() == 1000
    assert late.frames[0]["state"]["result"] == events[-1]["result"]
    seeds = (record["fairness"]["server_seed"], *record["fairness"]["client_seeds"])
    assert not any(secret in f"{stream.frames}{late.frames}" for secret in ("kolay", *seeds))
    assert not any(person.account_id in f"{stream.frames}" for person in people)
    for path in ("", "chat", "voice", "record"):
        assert (await onlooker.call("GET", path)).status == 404
    assert (await onlooker.refused("chat", text="merhaba"))[0] == 404


async def test_those_who_come_while_cards_fly_miss_none_and_get_none_twice(system):
    people = await public_table(system)
    crowd = [await system.guest() for _ in range(20)]
    coming = []
    for onlooker in crowd:
        coming.append(asyncio.create_task(look_on(onlooker, people[0].table_id)))
        await play_next(people)
    streams = await asyncio.gather(*coming)
    last = await play_next(people)

    for stream in streams:
        while stream.frames[-1].get("seq") != last:
            await stream.next()
        state, *events = stream.frames
        assert [one["seq"] for one in events] == list(range(state["state"]["seq"] + 1, last + 1))


async def test_every_closed_table_is_refused_in_the_same_words(system):
    onlooker = await system.sign_up()
    private, _ = await system.table()
    practising = await (await system.guest()).practice()
    refusing, _ = await public_table(system)
    await refusing.post("/v1/me/profile", refuses_onlookers=True)
    blocker = await system.sign_up()
    await blocker.call("PUT", (await meet(system, blocker, onlooker))[blocker])
    await public_table(system, people=[blocker, await system.sign_up()])

    ids = [one.table_id for one in (private, practising, refusing, blocker)]
    unknown = await look(onlooker, new_id(0, system.random))

    assert unknown.refusal == CANNOT_WATCH
    for table_id in [*ids, "çay"]:
        assert (await look(onlooker, table_id))[:2] == unknown[:2]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="404"):
            await look_on(onlooker, table_id)


@pytest.mark.parametrize("onlooker_blocks", [False, True])
async def test_a_block_either_way_cuts_off_that_onlooker_alone(system, onlooker_blocks):
    player, onlooker, another = [await system.sign_up() for _ in range(3)]
    blocker = onlooker if onlooker_blocks else player
    block = (await meet(system, player, onlooker))[blocker]
    people = await public_table(system, people=[player, await system.sign_up()])
    cut, kept = await look_on(onlooker, player.table_id), await look_on(another, player.table_id)

    await blocker.call("PUT", block)

    assert await cut.closed_with() == CUT_OFF
    assert (await look(onlooker, player.table_id)).refusal == CANNOT_WATCH
    assert await play_next(people) == (await kept.next("card_played"))["seq"]
    await blocker.delete(block)
    await system.settle()
    assert (await look(onlooker, player.table_id)).status == 200


async def test_a_refusal_cuts_off_all_onlookers_and_the_opponent_cannot_tell(system):
    (ada, can), onlooker = await public_table(system), await system.guest()
    stream = await look_on(onlooker, ada.table_id)

    await ada.post("/v1/me/profile", refuses_onlookers=True)

    assert await stream.closed_with() == CUT_OFF
    assert (await look(can, ada.table_id)).status == 200
    await ada.post("/v1/me/profile", refuses_onlookers=False)
    assert (await look(onlooker, ada.table_id)).status == 200


async def test_a_refusal_whose_event_is_lost_still_cuts_onlookers_off(start_system, monkeypatch):
    monkeypatch.setattr(causes, "_profile_changed", lambda *_: None)
    system = await start_system()
    ada, _ = await public_table(system)
    stream = await look_on(await system.guest(), ada.table_id)

    refusal = ChangeProfileRequest(account_id=ada.account_id, refuses_onlookers=True)
    await system.client(ProfileService).change_profile(refusal)
    await system.advance(10)

    assert await stream.closed_with() == CUT_OFF


async def test_with_chat_down_nobody_new_is_let_in_and_those_who_watch_stay(system):
    people, onlooker = await public_table(system), await system.guest()
    stream = await look_on(onlooker, people[0].table_id)

    system.databases["chat"].is_down = True
    await system.advance(10)

    assert (await look(onlooker, people[0].table_id)).status == 503
    assert await play_next(people) == (await stream.next("card_played"))["seq"]
    system.databases["chat"].is_down = False
    await system.advance(1)
    assert (await look(onlooker, people[0].table_id)).status == 200


async def test_a_leaver_cannot_watch_the_rest_and_onlookers_are_not_told(system):
    (ada, _), onlooker = await public_table(system), await system.guest()
    own, seats = await look_on(ada, ada.table_id), (await ada.state())["seats"]

    await ada.post("leave")

    assert await own.closed_with() == CUT_OFF
    assert (await look(ada, ada.table_id)).refusal == CANNOT_WATCH
    assert (await look(onlooker, ada.table_id)).body["seats"] == seats


async def test_watching_ones_own_table_holds_no_seat(system):
    ada, can = await public_table(system)
    await can.connect()
    own = await look_on(ada, ada.table_id)

    await system.advance(46)

    assert await own.closed_with() == CUT_OFF
    assert (await ada.state())["left_because"] == "absent"


async def test_only_the_host_opens_a_room_to_onlookers_and_it_holds_for_the_rematch(system):
    code, (host, member) = await system.room()
    room, onlooker = f"/v1/rooms/{code}", await system.guest()
    line = await member.open_line()
    assert await member.refused(f"{room}/onlookers", allow=True) == (403, "not_host")

    await host.post(f"{room}/onlookers", allow=True)

    await line.shows("room", lambda shown: shown["allows_onlookers"], code)
    host.table_id = member.table_id = (await host.post(f"{room}/start"))["table_id"]
    assert await host.refused(f"{room}/onlookers", allow=False) == (409, "room_started")
    assert (await onlooker.get(room))["table_to_watch"] == host.table_id
    for person in (host, member):
        await person.send_seed()
    await play_out([host, member])
    await host.post("rematch")
    rematch_id = (await member.post("rematch"))["table_id"]
    assert (await onlooker.get(room))["table_to_watch"] == rematch_id
    assert (await look(onlooker, rematch_id)).body["mode"] == "private"


async def test_a_public_table_that_an_earlier_release_formed_stays_closed(system):
    player, onlooker, now_ms = await system.guest(), await system.guest(), system.clock.now_ms()
    spec = TableSpec(
        table_id=new_id(now_ms, system.random),
        mode=MODE_QUICK,
        rules="classic",
        target=101,
        seats=[SeatSpec(account_id=player.account_id), SeatSpec()],
        bot_level="easy",
        open_by_ms=now_ms + 1000,
    )
    await system.client(Tables).open(OpenRequest(spec=spec))

    assert (await player.get(f"/v1/tables/{spec.table_id}"))["status"] == "starting"
    assert (await look(onlooker, spec.table_id)).refusal == CANNOT_WATCH


async def test_a_closed_room_gives_an_outsider_no_table(system):
    code, (host, _) = await system.room(allows_onlookers=True)
    await host.post(f"/v1/rooms/{code}/onlookers", allow=False)
    table_id = (await host.post(f"/v1/rooms/{code}/start"))["table_id"]
    outsider = await system.guest()

    assert (await outsider.get(f"/v1/rooms/{code}"))["table_to_watch"] is None
    assert (await look(outsider, table_id)).refusal == CANNOT_WATCH


async def test_a_site_that_keeps_guests_apart_lets_none_watch(start_system):
    system = await start_system(full_account_needed=True)
    (ada, _), guest = await public_table(system), await system.guest()

    assert (await look(guest, ada.table_id)).refusal == (403, "guest_account")
    assert await guest.get("/v1/featured-table") == {"table": None}
    assert (await look(await system.sign_up(), ada.table_id)).status == 200


async def test_after_a_restart_an_onlooker_goes_on_from_where_the_table_is(system):
    people, onlooker = await public_table(system), await system.guest()
    before = await look_on(onlooker, people[0].table_id)
    seq = await play_next(people)

    await system.restart()

    assert await before.closed_with() == 1012
    after = await look_on(onlooker, people[0].table_id)
    assert after.frames[0]["state"]["seq"] == seq
    assert await play_next(people) == (await after.next("card_played"))["seq"]
