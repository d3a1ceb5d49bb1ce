"""Two league services, each with its own consumer and timers, race on one PostgreSQL database."""

import pytest

from pisti_contracts.table_pb2 import TableClosed
from pisti_wiring.services import SERVICES
from tests.services.league.cups import SELF_PLAYING, Cup, members, points, winners_of_round
from tests.services.league.scenes import (
    BOT,
    pass_deadline,
    play,
    prizes,
    published,
    sp,
    void,
    week,
    winnings,
)
from tests.support.system import _Runtime

pytestmark = pytest.mark.cluster


@pytest.fixture
async def doubled(postgres_url, start_system, monkeypatch):
    open_database = _Runtime._open_database
    # One pool of connections, so that the test can tell when both are idle.
    monkeypatch.setattr(
        _Runtime,
        "_open_database",
        lambda runtime, name: runtime._system.databases.get(name) or open_database(runtime, name),
    )
    return await start_system(
        postgres_url=postgres_url,
        services=(*SERVICES, "league"),
        tournament_schedule="knockout tekli wed 13:00",
        **SELF_PLAYING,
    )


async def test_results_voids_and_the_ends_of_weeks_and_tournaments_happen_once(doubled):
    ada, cup = await doubled.sign_up(), await points(doubled, min_entrants=1)
    await cup.enter(ada)
    await cup.start()
    await play(doubled, ada, BOT)
    await void(doubled, await play(doubled, ada, BOT))

    await pass_deadline(doubled, "2026-03-23 00:00")

    assert (await sp(ada), (await week(ada))["week"]) == ([20], "2026-03-23")
    assert await prizes(doubled) == [(cup.id, 500), ("2026-03-02", 1000)]
    assert await winnings(ada) == [1500]


async def test_a_scheduled_knockout_is_announced_drawn_seated_and_paid_once(doubled):
    people = await members(doubled, 4)
    [announced] = (await people[0].get("/v1/tournaments"))["tournaments"]

    await Cup(doubled, announced["tournament_id"]).draw(*people)
    await winners_of_round(doubled, people)
    await doubled.jump(30)
    await winners_of_round(doubled, people)

    assert len(await published(doubled, TableClosed)) == 3
    assert sorted(await winnings(*people)) == [0, 1000, 2500, 5000]
    assert len((await people[0].get("/v1/tournaments"))["tournaments"]) == 1
