"""What a profile shows of a player's play."""

from datetime import date, timedelta

from pisti_contracts import table_pb2 as tb
from pisti_league.careers import rules
from tests.services.integrity import office
from tests.services.league import cups
from tests.services.league.scenes import BOT, jump_to, pass_deadline, play, sp, standing, void


async def profile(viewer, player):
    return await viewer.get(f"/v1/players/{(await player.get('/v1/me'))['username']}")


async def chart(player):
    return [(one["day"], one["sp"]) for one in (await profile(player, player))["sp_history"]]


def test_the_chart_keeps_the_latest_days_and_begins_with_what_came_before():
    first = date(2026, 1, 1)
    changes = {first + timedelta(days=2 * n): 10 for n in range(400)}

    points = rules.sp_history(changes)

    assert len(points) == rules.CHARTED_DAYS + 1
    assert [(one.day, one.sp) for one in points[:2]] == [("2026-03-11", 350), ("2026-03-12", 360)]
    assert points[-1].sp == 4000
    assert rules.sp_history({}) == []


async def test_sp_are_charted_by_istanbuls_days_and_a_void_moves_them_on_its_own(system_on_either):
    system = system_on_either
    ada = await system.sign_up()
    await play(system, ada, BOT, mode=tb.MODE_PRACTICE)
    assert await chart(ada) == []

    await jump_to(system, "2026-03-04 23:59")
    first = await play(system, ada, BOT)
    await play(system, ada, BOT)
    (before_midnight,) = await sp(ada)
    await jump_to(system, "2026-03-05 00:01")
    await play(system, ada, BOT, winner=1)
    (after_midnight,) = await sp(ada)
    await jump_to(system, "2026-03-07 12:00")
    await void(system, first)

    assert await chart(ada) == [
        ("2026-03-03", 0),
        ("2026-03-04", before_midnight),
        ("2026-03-05", after_midnight),
        ("2026-03-07", after_midnight - 20),
    ]
    assert await sp(ada) == [after_midnight - 20]


async def test_the_score_between_two_counts_the_matches_that_both_sat_in(system):
    ada, can, efe = await cups.members(system, 3)
    played = [
        await play(system, ada, can),
        await play(system, can, ada, mode=tb.MODE_PRIVATE),
        await play(system, ada, can, efe, BOT),
        # Ada leaves and her bot wins, so both lose.
        await play(system, ada, can, left=[0]),
        # Can leaves a knock-out, so Ada wins whatever the cards.
        await play(system, ada, can, winner=1, left=[1], mode=tb.MODE_TOURNAMENT),
        await play(system, ada, BOT, can, BOT),
        await play(system, ada, BOT, can, BOT, left=[2]),
        await play(system, ada, efe),
        await play(system, ada, can, void=tb.VOID_REASON_NO_SHOW),
        await play(system, ada, can),
    ]
    await void(system, played[-1])

    his = await profile(ada, can)

    assert his["head_to_head"] == {
        "played": 5,
        "my_wins": 3,
        "their_wins": 1,
        "latest": ["won", "lost", "won", "lost", "won"],
        "played_together": 2,
        "won_together": 1,
    }
    hers = (await profile(can, ada))["head_to_head"]
    assert (hers["my_wins"], hers["their_wins"]) == (1, 3)
    own = await standing(can)
    assert (his["sp"], his["rank"], his["tier"]) == (own["sp"], own["rank"], own["tier"])
    figures = [his[name] for name in ("matches_played", "matches_won", "hands_won", "pistis")]
    assert figures == list(own["statistics"].values())
    assert not any(closed.spec.table_id in str(his) for closed in played)


async def test_the_first_three_who_scored_get_a_trophy_once_it_is_over(system):
    people = ada, can, efe, gul = await cups.members(system, 4)
    cup = await cups.running(system, people, name="Cuma Kupası")
    for winner in (ada, ada, ada, can, can, efe):
        await play(system, winner, BOT)
    await play(system, gul, BOT, winner=1)
    assert (await profile(gul, ada))["trophies"] == []

    await pass_deadline(system, cups.END)
    await pass_deadline(system, "2026-03-09 00:00")

    medals = [(await profile(gul, one))["medals"] for one in people]
    assert medals == [[2, 0, 0], [0, 2, 0], [0, 0, 2], [0, 0, 0]]
    week, tournament = (await profile(gul, ada))["trophies"]
    assert (week["kind"], week["week"], week["tier"]) == ("week", "2026-03-02", "cirak")
    assert (tournament["tournament_id"], tournament["name"]) == (cup.id, "Cuma Kupası")


async def test_a_trophy_from_a_club_shows_only_to_those_who_were_invited(system):
    admin, cup = await office.first_admin(system), await cups.points(system, invited_only=True)
    ada, can = await system.sign_up(username="Ada"), await system.sign_up(username="Can")
    await admin.post(f"/v1/staff/tournaments/{cup.id}/invitations", usernames=["Ada", "Can"])
    await cup.enter(ada, can)
    await cup.start()
    await play(system, ada, can)

    await pass_deadline(system, cups.END)

    to_stranger = await profile(await system.sign_up(), ada)
    assert (to_stranger["medals"], to_stranger["trophies"]) == ([0, 0, 0], [])
    assert [(await profile(one, ada))["medals"] for one in (ada, can)] == [[1, 0, 0]] * 2
