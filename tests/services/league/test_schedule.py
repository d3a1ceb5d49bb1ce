import pytest

from pisti_league.settings import LeagueSettings
from pisti_league.tournaments.rules.schedule import next_terms, read_schedule
from tests.services.league.cups import SELF_PLAYING, Cup, knockout, members, winners_of_round
from tests.services.league.scenes import BOT, at, jump_to, pass_deadline, play, winnings


async def coming(person):
    return (await person.get("/v1/tournaments"))["tournaments"]


async def starts(person):
    return [one["terms"]["starts_at_ms"] for one in await coming(person)]


def test_case_spaces_turkish_letters_and_line_ends_do_not_matter():
    assert read_schedule(" Knockout  EŞLİ Fri 9:00\r\nPOINTS TEKLİ daily 12:00 - 23:00;") == (
        read_schedule("knockout esli fri 09:00; points tekli daily 12:00-23:00")
    )


def test_a_window_may_pass_midnight_under_any_time_zone(any_zone):
    [fixture] = read_schedule("points esli wed 23:00-01:00")

    terms = next_terms(fixture, at("2026-03-04 00:30"), [])

    assert (terms.starts_at_ms, terms.ends_at_ms) == (
        at("2026-03-04 23:00"),
        at("2026-03-05 01:00"),
    )


async def test_the_default_schedule_is_announced_once_however_often_the_service_starts(
    start_system,
):
    system = await start_system(tournament_schedule=LeagueSettings().tournament_schedule)
    await system.restart()

    assert await starts(await system.guest()) == [
        at("2026-03-06 21:00"),
        at("2026-03-07 12:00"),
        at("2026-03-08 20:00"),
    ]


async def test_scheduled_tournaments_run_pay_and_come_round_again(start_system):
    schedule = "knockout tekli daily 13:00; points tekli wed 14:00-15:00"
    system = await start_system(
        tournament_schedule=schedule, tournament_prizes="90 9", **SELF_PLAYING
    )
    people = await members(system, 2)
    bracket, table = [Cup(system, one["tournament_id"]) for one in await coming(people[0])]
    await table.enter(*people)

    await bracket.draw(*people)
    [winner] = await winners_of_round(system, people)
    [loser] = set(people) - {winner}
    await jump_to(system, "2026-03-04 14:00")
    await play(system, winner, BOT)
    await play(system, loser, BOT, winner=1)
    await pass_deadline(system, "2026-03-04 15:00")

    assert await winnings(winner, loser) == [180, 18]
    assert await starts(winner) == [at("2026-03-05 13:00"), at("2026-03-11 14:00")]


async def test_a_cancelled_date_is_not_announced_again_and_missed_ones_are_skipped(start_system):
    system = await start_system(tournament_schedule="knockout tekli daily 13:00")
    ada = await system.guest()
    await Cup(system, (await coming(ada))[0]["tournament_id"]).cancel()

    await system.restart()
    assert await coming(ada) == []
    await system.restart(down_seconds=3 * 86_400)

    assert await starts(ada) == [at("2026-03-07 13:00")]


async def test_a_fresh_server_with_its_schedule_off_has_no_tournaments(start_system):
    system = await start_system(tournament_schedule="off")
    await system.restart(down_seconds=8 * 86_400)

    assert await coming(await system.guest()) == []


async def test_turning_the_schedule_off_withdraws_what_the_first_start_announced(start_system):
    usual = LeagueSettings().tournament_schedule
    system = await start_system(tournament_schedule=usual)
    ada = await system.guest()
    announced = await coming(ada)

    await system.restart(tournament_schedule="off")
    assert await coming(ada) == []
    assert (await ada.get("/v1/tournaments?show=past"))["tournaments"] == []

    await system.restart(tournament_schedule=usual)
    assert await coming(ada) == announced


async def test_a_new_schedule_keeps_what_was_entered_and_what_an_admin_made(start_system):
    kept = "knockout tekli thu 13:00"
    system = await start_system(
        tournament_schedule=f"{kept}; knockout tekli fri 13:00; knockout tekli sat 13:00"
    )
    [ada] = await members(system, 1)
    await Cup(system, (await coming(ada))[1]["tournament_id"]).enter(ada)
    await knockout(system, starts_at_ms=at("2026-03-09 13:00"))

    await system.restart(tournament_schedule=kept)

    assert await starts(ada) == [at(f"2026-03-0{day} 13:00") for day in (5, 6, 9)]


async def test_what_an_admin_made_is_kept_even_under_a_key_like_the_schedules(start_system):
    system = await start_system()
    starts_at_ms = at("2026-03-09 13:00")
    await knockout(system, key=f"schedule/knockout/2/{starts_at_ms}", starts_at_ms=starts_at_ms)

    await system.restart()

    assert await starts(await system.guest()) == [starts_at_ms]


@pytest.mark.parametrize("typed", ["off", " OFF\r\n", "none", "No", "false", "0"])
def test_the_schedule_is_turned_off_as_a_switch_or_a_list_of_prizes_is(typed, monkeypatch):
    monkeypatch.setenv("PISTI_TOURNAMENT_SCHEDULE", typed)

    assert LeagueSettings().tournament_schedule == ()
