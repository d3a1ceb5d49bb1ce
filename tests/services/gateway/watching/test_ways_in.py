"""Finding a table to watch: a friend's, a tournament's, and the featured one."""

from pisti_contracts import table_pb2 as pb
from pisti_matchmaking.watching.rules import is_watchable, to_feature
from tests.services.gateway.line.steps import befriend
from tests.services.gateway.watching.steps import look, meet, public_table
from tests.services.league import cups


def table_of_friend(friends):
    return friends["friends"][0]["table_id"]


def featured_id(featured):
    return featured["table"] and featured["table"]["table_id"]


async def test_a_friends_table_shows_on_the_line_while_it_can_be_watched(system):
    ada, friend, can = [await system.sign_up() for _ in range(3)]
    await befriend(ada, friend)
    block = (await meet(system, can, friend))[can]
    await ada.open_line()
    line = await friend.open_line()

    async def shows(table_id):
        await system.advance(1)
        await line.shows("friends", lambda shown: table_of_friend(shown) == table_id)

    await public_table(system, people=[ada, can])
    await shows(ada.table_id)
    await can.post("/v1/me/profile", refuses_onlookers=True)
    await shows(None)
    await can.post("/v1/me/profile", refuses_onlookers=False)
    await shows(ada.table_id)
    await can.call("PUT", block)
    await shows(None)
    await can.delete(block)
    await shows(ada.table_id)
    await ada.post("leave")
    await shows(None)


async def test_a_friends_practice_is_not_offered(system):
    ada, friend = await system.sign_up(), await system.sign_up()
    await befriend(ada, friend)
    await ada.practice()
    await ada.open_line()
    await system.advance(1)

    (shown,) = (await friend.get("/v1/friends"))["friends"]

    assert (shown["presence"], shown["table_id"]) == ("at_table", None)


async def test_a_bracket_leads_to_its_tables_while_they_are_played(system):
    cup, people = await cups.knockout(system), await cups.members(system, 2)
    await cup.draw(*people)
    await cups.sit_down(system, people)
    onlooker = await system.guest()

    (match,) = (await onlooker.get(f"{cup.path}/bracket"))["matches"]

    assert (await look(onlooker, match["table_id"])).body["tournament_id"] == cup.id
    assert await onlooker.get("/v1/featured-table") == {"table": None}


async def test_a_table_stays_featured_until_it_is_over(system_on_either):
    system = system_on_either
    line = await (await system.guest()).open_line()
    await system.table(allows_onlookers=True)
    assert (await line.watch("featured_table"))["value"] == {"table": None}

    first = await public_table(system)
    await system.advance(4)
    shown = await line.shows("featured_table", featured_id)
    assert shown["table"]["seats"] == (await first[0].state())["seats"]
    staked, _ = await public_table(system, lounge="kahvehane")
    await system.advance(4)
    assert featured_id(await staked.get("/v1/featured-table")) == first[0].table_id
    assert featured_id(await first[0].get("/v1/featured-table")) == staked.table_id

    for person in first:
        await person.post("leave")
    await system.advance(4)
    await line.shows("featured_table", lambda shown: featured_id(shown) == staked.table_id)
    await staked.post("/v1/me/profile", refuses_onlookers=True)
    await system.advance(4)
    await line.shows("featured_table", lambda shown: shown["table"] is None)


async def test_a_bot_at_the_featured_table_is_unmarked_though_its_opponent_sees_a_mark(
    start_system,
):
    system = await start_system(mark_bots=True)
    player, onlooker = await system.guest(), await system.guest()
    await player.queue()
    await system.advance(7)
    await player.seated_at()

    seats = (await onlooker.get("/v1/featured-table"))["table"]["seats"]

    assert any(seat["bot"] for seat in (await player.state())["seats"])
    assert seats == (await look(onlooker, player.table_id)).body["seats"]
    assert all(seat.pop("name") for seat in seats)
    assert seats[0] == seats[1]


def spec(table_id, mode=pb.MODE_QUICK, **terms):
    return pb.TableSpec(table_id=table_id, mode=mode, **{"watchable": True} | terms)


def test_the_highest_stake_is_featured_first_and_then_the_newest_whoever_sits_there():
    people = [pb.SeatSpec(account_id="ada"), pb.SeatSpec(account_id="can")]
    live = [
        spec("1", pb.MODE_LOUNGE, lounge="kahvehane", stake=500),
        spec("2", seats=people),
        spec("3", seats=[people[0], pb.SeatSpec()]),
        spec("4", pb.MODE_LOUNGE, lounge="has_oda", stake=50_000),
        spec("5", pb.MODE_PRIVATE),
        spec("6", pb.MODE_TOURNAMENT),
        spec("7", watchable=False),
    ]

    assert [one.table_id for one in to_feature(live, "has_oda")] == ["1", "3", "2"]


def test_public_tables_are_watchable_private_ones_by_choice_and_practice_never():
    for mode in (pb.MODE_QUICK, pb.MODE_LOUNGE, pb.MODE_TOURNAMENT):
        assert is_watchable(spec("1", mode, watchable=False))
    assert is_watchable(spec("1", pb.MODE_PRIVATE))
    assert not is_watchable(spec("1", pb.MODE_PRIVATE, watchable=False))
    assert not is_watchable(spec("1", pb.MODE_PRACTICE))
