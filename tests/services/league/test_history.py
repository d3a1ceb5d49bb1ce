from pisti_contracts import table_pb2 as tb
from tests.services.league.scenes import BOT, guests, match, play, publish


def names(shown):
    return [seat["name"] for seat in shown["seats"]]


async def test_a_match_is_shown_from_the_callers_seat(system_on_either):
    system = system_on_either
    irem, ended_at_ms = await system.sign_up(username="İrem"), system.clock.now_ms()
    lounge = {"mode": tb.MODE_LOUNGE, "lounge": "kahvehane", "stake": 500}
    table_id = (await play(system, BOT, irem, winner=1, **lounge)).spec.table_id

    assert await irem.get(f"/v1/matches/{table_id}") == {
        "table_id": table_id,
        "mode": "lounge",
        "rules": "classic",
        "lounge": "kahvehane",
        "stake": 500,
        "repeat_opponent": False,
        "tournament_id": None,
        "ended_at_ms": ended_at_ms,
        "seat": 1,
        "seats": [{"name": None, "left": False}, {"name": "İrem", "left": False}],
        "totals": [61, 101],
        "result": "won",
        "hands_won": 3,
        "pistis": 2,
        "rated": True,
        "sp_change": 20,
        "sp_after": 20,
        "week": "2026-03-02",
        "voided_at_ms": None,
        "by_forfeit": False,
        "knockout": None,
        "round_robin_points": None,
    }


async def test_pages_go_back_in_time_and_miss_nothing_while_matches_come_in(system_on_either):
    system = system_on_either
    ada = await system.guest()
    times = ["10:02", "10:00", "10:01", "10:01", "10:01"]
    played = [match(system, ada, BOT, ended=f"2026-03-04 {time}") for time in times]
    await publish(system, *played)

    listed, cursor = [], ""
    while cursor is not None:
        page = await ada.get(f"/v1/matches?limit=2&cursor={cursor}")
        listed, cursor = listed + [one["table_id"] for one in page["matches"]], page["next"]
        await play(system, ada, BOT)

    assert listed == [played[n].spec.table_id for n in (0, 4, 3, 2, 1)]


async def test_the_list_names_others_only_where_that_gives_no_bot_away(system):
    ada, can = await system.sign_up(username="Ada"), await system.sign_up(username="Can")
    await play(system, ada, can)
    await play(system, ada, can, mode=tb.MODE_PRIVATE)

    private, public = (await ada.get("/v1/matches"))["matches"]

    assert (names(private), names(public)) == (["Ada", "Can"], ["Ada", None])


async def test_a_single_match_names_a_bot_as_the_table_did_also_for_a_leaver(system):
    ada = await system.guest()
    await ada.queue()
    await system.advance(10)
    await ada.seated_at()
    await ada.send_seed()
    at_table = names(await ada.state())

    await ada.post("leave")
    await system.settle()

    shown = await ada.get(f"/v1/matches/{ada.table_id}")
    assert (names(shown), shown["result"]) == (at_table, "left")
    assert all(at_table)


async def test_a_match_is_shown_only_to_those_who_sat_there(system):
    ada, stranger = await guests(system, 2)
    table_id = (await play(system, ada, BOT)).spec.table_id

    for asked in (table_id, "0" * 26, "nonsense", "%00", "%ff"):
        answer = await stranger.call("GET", f"/v1/matches/{asked}")
        assert answer.refusal == (404, "match_not_found")
