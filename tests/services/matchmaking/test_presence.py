"""An open app does for a player what polling does, except that it is no coming to a table."""

import pytest

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.table_pb2 import SeatVacated
from pisti_platform.refusals import Invalid
from tests.services.accounts.staking import set_vip
from tests.services.matchmaking.scenes import (
    chips,
    formed,
    members,
    note_presence,
    published,
    whereabouts,
)


async def unasked(person):
    request = pb.GetWhereaboutsRequest(account_id=person.account_id, unasked=True)
    return (await person.site.client(MatchmakingService).get_whereabouts(request)).whereabouts


async def keep_open(system, people, seconds):
    for _ in range(seconds // 5):
        await note_presence(system, people)
        await system.advance(5)


async def away(person, code):
    return [one["away"] for one in (await person.get(f"/v1/rooms/{code}"))["seats"]]


async def test_an_open_app_keeps_a_ticket_and_an_unasked_read_does_not(system_on_either):
    system = system_on_either
    here, gone = await members(system, 2)
    await here.queue(2, people_only=True)
    await gone.queue(4, people_only=True)

    for _ in range(2):
        await keep_open(system, [here], 50)
        await unasked(gone)

    assert (await whereabouts(here))["ticket"]
    assert (await whereabouts(gone))["dropped"]["code"] == "ticket_lapsed"


async def test_an_open_app_keeps_a_seat_to_which_the_player_has_come(start_system):
    system = await start_system(turn_seconds=1000)
    here, gone = await system.table()

    await keep_open(system, [here], 60)

    assert [one.account_id for one in await published(system, SeatVacated)] == [gone.account_id]


async def test_an_open_app_never_puts_the_stake_of_a_player_who_has_not_come_at_risk(system):
    people = await members(system, 2)
    for person in people:
        await person.queue(lounge="kahvehane")
    await system.settle()
    await people[0].seated_at()

    assert (await unasked(people[1])).table_id
    await keep_open(system, people, 15)

    assert (await whereabouts(people[1]))["dropped"]["code"] == "no_show"
    assert await chips(people[1]) == (10_000, 0)


async def test_an_open_app_has_its_table_opened_while_events_lag(system, lag):
    lag.start("table", "matchmaking")
    player = await system.guest()
    await player.queue()
    await system.advance(7)

    await note_presence(system, [player])

    player.table_id = (await formed(system))[0].table_id
    assert (await player.state())["status"] == "starting"


async def test_a_has_oda_ticket_goes_when_vip_runs_out_though_nobody_asks(start_system):
    system = await start_system(stake_has_oda=500)
    (man,) = await members(system, 1)
    await set_vip(man, system.clock.now_ms() + 2000)
    await man.queue(lounge="has_oda")

    await system.advance(3)

    assert (await published(system, pb.WhereaboutsChanged))[-1].reason == "lounge_restricted"


async def test_a_member_who_closes_the_app_is_away_until_they_are_back(system_on_either):
    system = system_on_either
    code, (host, friend) = await system.room()

    await note_presence(system, gone=[friend])
    assert await away(host, code) == [False, True]
    assert await away(await system.guest(), code) == [False, False]

    await note_presence(system, [friend])
    assert await away(host, code) == [False, False]


async def test_a_member_who_falls_silent_is_away_within_seconds_and_back_with_a_poll(system):
    code, (host, friend) = await system.room()
    await keep_open(system, [host, friend], 20)
    assert await away(host, code) == [False, False]

    await keep_open(system, [host], 10)
    assert await away(host, code) == [False, True]

    assert await away(friend, code) == [False, False]


async def test_a_note_of_presence_is_bounded_and_passes_over_what_is_no_id(system):
    note = system.client(MatchmakingService).note_presence

    await note(pb.NotePresenceRequest(present_account_ids=["\0"], gone_account_ids=[""]))
    with pytest.raises(Invalid):
        await note(pb.NotePresenceRequest(gone_account_ids=["x"] * 1001))
