"""Every change of a view has its event, and players are told what they did not do themselves."""

from pisti_contracts import table_pb2 as tb
from pisti_contracts.league_pb2 import MatchCounted, WeekPlaced
from pisti_contracts.protection_pb2 import StakingRestricted
from pisti_contracts.tournaments_pb2 import TournamentChanged, TournamentEntryChanged
from pisti_league.rebuild import PROJECTIONS
from tests.services.league import scenes
from tests.services.league.cups import END, START, knockout, points, running
from tests.services.league.onlooker import all_published, step
from tests.services.league.scenes import at, guests, jump_to, pass_deadline, publish, published
from tests.services.league.usher import Usher, drawn


async def pair(cup, inviter, invited):
    entry = (await inviter.post(f"{cup.path}/entry", invite_partner=True))["entry"]
    await invited.post(f"{cup.path}/entry", pair_code=entry["pair_code"])


async def take_a_break(system, person):
    away = StakingRestricted(account_id=person.account_id, away_until_ms=at("2026-03-11 12:00"))
    await publish(system, away)


async def test_a_new_tournament_is_published_once(system):
    for _ in range(2):
        cup = await knockout(system)
        await system.advance(5)

    changed = await published(system, TournamentChanged)
    assert [one.tournament_id for one in changed if one.part == "status"] == [cup.id]


async def test_a_partner_is_told_of_a_pairing_and_of_its_end(system):
    ada, can, ece = people = await guests(system, 3)
    cup = await knockout(system, players=4)

    async with step(cup, people) as paired:
        await pair(cup, ada, can)
    async with step(cup, people) as withdrawn:
        await can.delete(f"{cup.path}/entry")
    await pair(cup, ada, ece)
    async with step(cup, people) as paused:
        await take_a_break(system, ada)

    assert paired.news(*people) == [["partner_joined"], [], []]
    assert withdrawn.news(*people) == [["partner_left"], [], []]
    assert paused.news(*people) == [["entry_removed"], [], ["partner_left"]]
    assert paused.of(TournamentEntryChanged, ece)[0].partner_id == ada.account_id


async def test_the_opening_of_check_in_is_told_on_the_dot_and_once(system_on_either):
    system = system_on_either
    people, cup = await guests(system, 2), await knockout(system)
    await cup.enter(people[0])
    await jump_to(system, "2026-03-04 12:44:57")

    async with step(cup, people) as opened:
        await system.advance(3)
    async with step(cup, people) as later:
        await system.restart(down_seconds=60)
        await system.advance(10)

    assert (opened.news(*people), later.events) == ([["check_in_open"], []], [])


async def test_one_whose_partner_does_not_check_in_sees_it_and_is_told_whom_they_got(system):
    ada, can, ece, *others = people = await guests(system, 6)
    cup = await knockout(system, players=4)
    await pair(cup, ada, can)
    await pair(cup, *others[:2])
    await cup.open_check_in()
    for person in (ada, *others[:2]):
        async with step(cup, people):
            await person.post(f"{cup.path}/check-in")
    await cup.enter(ece, others[2])
    assert await cup.entries("partner_checked_in", ada, can, ece) == [False, True, None]

    async with step(cup, people) as draw:
        await cup.start()

    assert draw.news(ada, can, ece, *others) == [
        ["partner_absent", "partner_assigned"],
        ["missed_check_in"],
        ["partner_assigned"],
        [],
        [],
        ["unpaired"],
    ]
    about = [one.partner_id for one in draw.of(TournamentEntryChanged, ada) if one.news]
    assert about == [can.account_id, ece.account_id]


async def test_each_step_of_a_bracket_is_published(system):
    top, second, _ = people = await guests(system, 3)
    cup, usher = await knockout(system), Usher(system, people)

    async with step(cup, people) as draw:
        await cup.draw(*people)
    async with step(cup, people):
        await usher.play(second, void=tb.VOID_REASON_NOT_OPENED)
    request = await usher.request_for(second)
    closed = usher.result(request)
    async with step(cup, people):
        await usher.answer(request, closed)
    async with step(cup, people) as semi_final:
        await publish(system, closed)
    async with step(cup, people):
        await system.advance(30)
    async with step(cup, people) as final:
        await usher.play(top)

    assert draw.news(*people) == [["walkover"], [], []]
    assert semi_final.news(*people) == [[], [], ["out"]]
    assert final.news(*people) == [["finished"]] * 3
    told = [final.of(TournamentEntryChanged, one) for one in people]
    assert [next(e.place for e in events if e.news) for events in told] == [1, 2, 3]
    assert [len(one.calls(top)) for one in (draw, semi_final)] == [0, 1]


async def test_a_ban_and_a_deletion_in_a_bracket_are_published_and_the_partner_is_told(system):
    people, cup, usher = await drawn(system, 4, players=4)
    request = await usher.request_for(people[0])
    ada, can, partner, _ = seats = usher.seats(request)

    async with step(cup, people) as banned:
        await scenes.ban(system, ada)
    async with step(cup, people) as deleted:
        await scenes.delete(system, can)
    async with step(cup, people) as seated:
        await usher.answer(request, busy=[ada])
        await system.advance(5)
    async with step(cup, people):
        await scenes.lift(system, ada)

    assert (banned.news(*seats), deleted.news(*seats)) == ([["out"], [], [], []], [[]] * 4)
    assert seated.news(ada, can, partner) == [[], [], ["partner_replaced"]]


async def test_a_cancellation_is_told_once_and_ends_the_calls(system):
    people, cup, _ = await drawn(system, 2)

    async with step(cup, people) as cancelled:
        await cup.cancel()
        await cup.cancel()

    assert cancelled.news(*people) == [["cancelled"]] * 2
    assert [[call.over for call in cancelled.calls(one)] for one in people] == [[True]] * 2


async def test_each_step_of_a_points_tournament_is_published(system):
    ada, can, ece = people = await guests(system, 3)
    cup = await points(system)

    async with step(cup, people):
        await cup.enter(*people)
    async with step(cup, people):
        await jump_to(system, START)
    async with step(cup, people):
        closed = await scenes.play(system, ada, can)
    await scenes.play(system, can, ece)
    for change in (scenes.ban, scenes.lift):
        async with step(cup, people):
            await change(system, ada)
    async with step(cup, people):
        await scenes.void(system, closed)
    async with step(cup, people) as paused:
        await take_a_break(system, ece)
        await take_a_break(system, ece)
    async with step(cup, people) as ended:
        await pass_deadline(system, END)

    assert paused.news(*people) == [[], [], ["entry_removed"]]
    assert ended.news(*people) == [["finished"], ["finished"], []]


async def test_a_result_that_comes_twice_is_published_once(system):
    ada = await system.guest()

    closed = await scenes.play(system, ada, scenes.BOT)
    await publish(system, closed)

    counted = MatchCounted(account_id=ada.account_id, table_id=closed.spec.table_id)
    assert await published(system, MatchCounted) == [counted]


async def test_those_who_played_in_a_week_are_told_their_place_and_their_new_tier(system):
    ada, can, _ = await guests(system, 3)
    await scenes.play(system, ada, can)

    await pass_deadline(system, "2026-03-09 00:00")

    placed = await published(system, WeekPlaced)
    assert {one.account_id: (one.place, one.tier, one.movement) for one in placed} == {
        ada.account_id: (1, "kalfa", "promoted"),
        can.account_id: (2, "cirak", "stayed"),
    }


async def test_a_rebuild_and_an_audit_publish_nothing(system):
    people = await guests(system, 2)
    await running(system, people)
    await scenes.void(system, await scenes.play(system, *people))
    await scenes.play(system, *people)
    await pass_deadline(system, "2026-03-09 00:00")
    before = await all_published(system)

    for rebuild in PROJECTIONS.values():
        await rebuild(scenes.inspection(system), lambda *_: None)
    assert await scenes.league_faults(system) == []

    assert await all_published(system) == before
