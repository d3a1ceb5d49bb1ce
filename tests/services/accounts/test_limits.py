import asyncio
import itertools
import math

from hypothesis import given
from hypothesis import strategies as st

from pisti_accounts.protection.rules.monthly_limit import Limit
from pisti_contracts.protection_pb2 import StakingRestricted
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused, StakesReturned
from tests.services.accounts.staking import (
    DAY,
    HOUR,
    accounts_faults,
    check,
    code,
    jump_to,
    ms,
    publish,
    published,
    refusal,
    report_spending,
    reserve,
    set_operator_limit,
)


async def shown(player, key="monthly_limit"):
    return (await player.get("/v1/me/protection"))[key]


async def limited_to(site, amount):
    player = await site.sign_up()
    await player.post("/v1/me/limit", amount=amount)
    return player


@given(st.lists(st.tuples(st.integers(0, 30), st.none() | st.integers(0, 4)), max_size=12))
def test_a_limit_is_never_above_one_that_was_asked_for_within_the_wait(requests):
    def height(amount):
        return math.inf if amount is None else amount

    limit, wanted_by_hour = Limit(), []
    for hours, amount in requests:
        limit = limit.changed(amount, len(wanted_by_hour), wait_ms=24)
        for _ in range(hours + 1):
            now = len(wanted_by_hour)
            wanted_by_hour.append(height(amount))
            assert height(limit.at(now).amount) <= min(wanted_by_hour[-25:])
        if hours >= 24:
            assert limit.at(now) == Limit(amount)


async def test_there_is_no_limit_until_somebody_sets_one(site):
    player = await site.sign_up()
    assert await code(reserve(player, "t1", 10**12)) is None
    assert (await shown(player), await shown(player, "room")) == (None, None)


async def test_a_stake_may_fill_the_limit_and_a_refusal_says_how_much_room_is_left(site):
    player = await limited_to(site, 800)
    await reserve(player, "t1", 500)
    assert await code(check(player, 300)) is None
    met = await refusal(reserve(player, "t2", 301))
    assert (met.code, met.facts) == (
        "monthly_limit",
        {
            "limit": 800,
            "staked": 500,
            "room": 300,
            "stake": 301,
            "until_ms": ms("2026-04-01T00:00:00+03:00"),
        },
    )
    assert await shown(player, "staked") == 500


async def test_raising_and_removing_take_a_day_even_across_a_restart(site_on_either):
    site = site_on_either
    player = await limited_to(site, 100)
    for before, after in ((100, 900), (900, None)):
        pending = (await player.post("/v1/me/limit", amount=after))["own_limit"]["pending"]
        assert pending == {"amount": after, "from_ms": site.clock.now_ms() + DAY * 1000}
        await site.restart(down_seconds=DAY - 0.001)
        assert await code(check(player, before + 1)) == "monthly_limit"
        await site.jump(0.001)
        assert await code(check(player, before + 1)) is None
        assert await shown(player, "own_limit") == {"amount": after, "pending": None}


async def test_tightening_acts_at_once_drops_a_pending_raise_and_is_published(site):
    player = await limited_to(site, 1000)
    await player.post("/v1/me/limit", amount=9000)
    assert len(await published(site, StakingRestricted)) == 1
    await player.post("/v1/me/limit", amount=0)
    assert await code(check(player, 1)) == "monthly_limit"
    assert (
        await published(site, StakingRestricted)
        == [StakingRestricted(account_id=player.account_id)] * 2
    )
    await site.jump(2 * DAY)
    assert await shown(player) == 0


async def test_repeating_a_raise_keeps_its_time_and_raising_further_starts_anew(site):
    player = await limited_to(site, 100)
    first = await player.post("/v1/me/limit", amount=200)
    await site.jump(23 * HOUR)
    assert await player.post("/v1/me/limit", amount=200) == first
    await player.post("/v1/me/limit", amount=9000)
    await site.jump(23 * HOUR)
    assert await shown(player) == 100


async def test_the_stricter_of_the_players_and_the_operators_limit_holds(start_accounts):
    site = await start_accounts(monthly_limit=2000)
    player = await site.sign_up()
    assert await shown(player) == 2000
    assert (await player.post("/v1/me/limit", amount=5000))["monthly_limit"] == 2000
    assert (await player.post("/v1/me/limit", amount=1500))["monthly_limit"] == 1500
    await set_operator_limit(player, 400)
    assert await code(check(player, 401)) == "monthly_limit"
    await player.post("/v1/me/limit", amount=None)
    await site.jump(DAY)
    assert await shown(player) == 400


async def test_an_operator_too_waits_a_day_to_go_above_the_default(start_accounts):
    site = await start_accounts(monthly_limit=2000)
    player = await site.sign_up()
    assert (await set_operator_limit(player, 8000)).protection.monthly_limit == 2000
    await site.jump(DAY)
    assert await shown(player) == 8000
    assert (await set_operator_limit(player, None)).protection.monthly_limit == 2000


async def test_the_count_starts_again_at_midnight_in_istanbul(site):
    player = await limited_to(site, 1000)
    await jump_to(site, "2026-03-31T23:59:59.999+03:00")
    await reserve(player, "march")
    await report_spending(player, 500)
    assert await code(check(player, 1)) == "monthly_limit"
    await site.jump(0.001)
    await reserve(player, "march")
    assert await shown(player, "room") == 1000
    await reserve(player, "april")
    await publish(site, "march", StakesReturned(table_id="march"))
    assert await shown(player, "room") == 500


async def test_spending_in_other_games_counts_once_for_each_game_and_key(site_on_either):
    player = await limited_to(site_on_either, 1000)
    await asyncio.gather(*(report_spending(player, 600) for _ in range(6)))
    assert await shown(player, "staked") == 600
    assert await code(check(player, 500)) == "monthly_limit"
    assert len(await published(site_on_either, StakingRestricted)) == 2
    past_the_limit = (await report_spending(player, 600, game="tavla")).protection
    assert (past_the_limit.staked, past_the_limit.room) == (1200, 0)


async def test_a_key_reused_with_another_body_is_refused(site_on_either):
    player, other = await site_on_either.sign_up(), await site_on_either.sign_up()
    await report_spending(player, 600)
    await reserve(player, "t1", 500)
    assert await code(report_spending(player, 601)) == "key_reused"
    assert await code(report_spending(other, 600)) == "key_reused"
    assert await code(reserve(player, "t1", 501)) == "key_reused"
    assert (await shown(player, "staked"), await shown(other, "staked")) == (1100, 0)


async def test_concurrent_reservations_cannot_pass_the_limit(site_on_either):
    player = await limited_to(site_on_either, 1700)
    await asyncio.gather(*(check(player) for _ in range(10)))  # Opens all the connections.
    codes = await asyncio.gather(*(code(reserve(player, f"t{n}")) for n in range(20)))
    assert (codes.count(None), codes.count("monthly_limit")) == (3, 17)
    assert await shown(player, "staked") == 1500


async def test_a_repeated_reservation_gets_the_first_answer_and_counts_once(site_on_either):
    player = await limited_to(site_on_either, 500)
    assert await asyncio.gather(*(code(reserve(player, "t1")) for _ in range(6))) == [None] * 6
    await publish(site_on_either, "t1", StakesHeld(table_id="t1"))
    assert await shown(player, "staked") == 500


async def test_a_released_stake_stops_counting_in_whatever_order_things_arrive(site_on_either):
    site = site_on_either
    player = await limited_to(site, 500)
    orders = {
        order
        for release in (StakesRefused, StakesReturned)
        for order in itertools.permutations(["reserve", "reserve", StakesHeld, release])
    }
    for number, order in enumerate(orders):
        table_id = f"t{number}"
        for step in order:
            if step == "reserve":
                await reserve(player, table_id)
            else:
                await publish(site, table_id, step(table_id=table_id))
        assert await shown(player, "staked") == 0, order
    assert await accounts_faults(site) == []


async def test_a_bad_amount_or_key_is_refused_and_changes_nothing(site_on_either):
    player = await limited_to(site_on_either, 1000)
    before = await player.get("/v1/me/protection")
    for amount in (-1, 1.5, "100", True, 10**12 + 1, 2**63, [1]):
        assert await player.refused("/v1/me/limit", amount=amount) == (422, "invalid_request")
    assert await player.refused("/v1/me/limit", limit=5) == (422, "invalid_request")
    for call in (
        report_spending(player, 0),
        report_spending(player, -5),
        report_spending(player, 2**63 - 1),
        report_spending(player, 5, key=""),
        report_spending(player, 5, key="a\0b"),
        report_spending(player, 5, key="k" * 129),
        report_spending(player, 5, game=" "),
        reserve(player, "t1", -500),
        reserve(player, "t\0"),
        set_operator_limit(player, -1),
    ):
        assert await code(call) == "invalid_request"
    assert await player.get("/v1/me/protection") == before
