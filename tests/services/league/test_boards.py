from random import Random

import pytest

from pisti_contracts import league_pb2 as pb
from pisti_contracts.interfaces import LeagueService
from pisti_league.standings import leaderboard
from pisti_league.standings.leaderboard import Player
from pisti_platform.ids import new_id
from pisti_platform.refusals import Invalid
from tests.services.league.scenes import BOT, play

BOARDS = ["/v1/leaderboard", "/v1/league/board"]


async def five_in_order(system):
    """The first has won most."""
    people = [await system.sign_up(username=f"oyuncu_{letter}") for letter in "abcde"]
    for wins, one in enumerate(reversed(people), 1):
        for _ in range(wins):
            await play(system, one, BOT)
    return people


def letters(page):
    return "".join(row["name"][-1] for row in page["rows"])


async def test_around_me_centres_the_caller_and_pages_lead_on_from_there(system_on_either):
    people = await five_in_order(system_on_either)
    for board in BOARDS:
        pages = [await one.get(f"{board}?around=me&limit=3") for one in people]
        assert list(map(letters, pages)) == ["abc", "abc", "bcd", "cde", "cde"]
        assert [(page["my_rank"], page["total"]) for page in pages] == [(n, 5) for n in range(1, 6)]
        middle = pages[2]
        assert [(row["rank"], row["me"]) for row in middle["rows"]] == [
            (2, False),
            (3, True),
            (4, False),
        ]
        above = await people[2].get(f"{board}?limit=3&cursor={middle['previous']}")
        below = await people[2].get(f"{board}?limit=3&cursor={middle['next']}")
        assert (letters(above), above["previous"]) == ("a", None)
        assert (letters(below), below["next"]) == ("e", None)


async def test_somebody_with_no_rated_match_sees_the_top_and_no_group(system):
    await play(system, await system.guest(), BOT)
    newcomer = await system.guest()

    everybody, group = [await newcomer.get(f"{board}?around=me") for board in BOARDS]

    assert (len(everybody["rows"]), everybody["my_rank"]) == (1, None)
    assert group == {"rows": [], "total": 0, "my_rank": None, "next": None, "previous": None}


async def test_ranks_and_pages_agree_with_sorting_everybody(system_on_either, start_system):
    start_system.audited.clear()
    database, random = system_on_either.databases["league"], Random(7)
    scores = [0, 1, 126, 127, 128, 129, 255, 256, 257, 5000]
    first = [Player(new_id(0, random), random.choice(scores), -n, 0) for n in range(120)]
    players = [one._replace(sp=random.choice(scores)) for one in first]
    await database.write(leaderboard.replace, [], first)
    await database.write(leaderboard.replace, first, players)
    players.sort(key=lambda one: (-one.sp, -one.seniority))
    ranks = [1 + sum(other.sp > one.sp for other in players) for one in players]

    listed, cursor = [], ""
    while not listed or cursor:
        me = players[len(listed)].account_id
        page = await database.read(leaderboard.page, me, pb.Paging(cursor=cursor, limit=7))
        assert (page.board.my_rank, page.board.total) == (ranks[len(listed)], 120)
        listed += zip(page.account_ids, (row.rank for row in page.board.rows), strict=True)
        cursor = page.board.next

    assert listed == [(one.account_id, rank) for one, rank in zip(players, ranks, strict=True)]


async def test_a_bad_page_is_refused_by_its_field(system):
    ada = await system.guest()
    bad = ["limit=0", "limit=101", "limit=1.5", "cursor=x", "cursor=-1.2", "cursor=%00"]
    bad.append(f"cursor={'9' * 19}.1")
    for path in (*BOARDS, "/v1/matches", "/v1/tournaments"):
        for query in bad + ["around=you"] * (path in BOARDS):
            answer = await ada.call("GET", f"{path}?{query}")
            assert answer.refusal == (422, "invalid_request"), (path, query)
            assert answer.body["field"] == query.partition("=")[0]


async def test_a_cursor_far_past_the_end_gives_an_empty_page(system_on_either):
    ada, far = await system_on_either.guest(), "9" * 18
    await play(system_on_either, ada, BOT)

    assert (await ada.get(f"/v1/leaderboard?cursor=1.{far}.{far}"))["rows"] == []
    assert (await ada.get(f"/v1/league/board?cursor={far}.{far}"))["rows"] == []
    assert (await ada.get(f"/v1/tournaments?cursor={far}.{far}"))["tournaments"] == []
    assert (await ada.get(f"/v1/matches?cursor=0.{far}"))["matches"] == []


async def test_other_services_are_refused_a_bad_account_or_limit(system):
    league = system.client(LeagueService)
    with pytest.raises(Invalid, match="account_id"):
        await league.get_standing(pb.GetStandingRequest(account_id="a\0"))
    with pytest.raises(Invalid, match="limit"):
        await league.get_board(pb.GetBoardRequest(account_id="0" * 26, paging={"limit": -1}))
