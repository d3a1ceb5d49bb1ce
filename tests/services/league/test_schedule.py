from pisti_league.settings import LeagueSettings
from pisti_league.tournaments.rules.schedule import next_terms, read_schedule
from tests.services.league.cups import SELF_PLAYING, Cup, members, winners_of_round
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
