import asyncio

import pytest
from sqlalchemy.exc import DatabaseError
from sqlalchemy.util import await_

from pisti_contracts import table_pb2 as tb
from pisti_contracts.interfaces import ProtectionService
from pisti_contracts.protection_pb2 import AccountDeleted, StakesReserved, TakeBreakRequest
from pisti_contracts.wallet_pb2 import (
    HoldOverdue,
    RefusedStake,
    StakesHeld,
    StakesRefused,
    StakesReturned,
)
from pisti_platform.ids import shard_of
from pisti_platform.storage import outbox
from pisti_platform.storage.sqlite import SqliteDatabase
from pisti_table_link.interface import Tables
from pisti_wallet import schema
from pisti_wallet.ledger.rules import House
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import answers, overdue
from pisti_wallet.stakes import store as holds
from tests.services.wallet.lounge import (
    BOT,
    OPEN_WITHIN_SECONDS,
    announced,
    chips,
    closed,
    finish,
    house,
    publish,
    published,
    request_for,
    reserved,
    sit,
    wallet_faults,
)

DAYS = 86_400


def refusal(table, *players_and_codes):
    refused = [RefusedStake(account_id=p.account_id, code=code) for p, code in players_and_codes]
    return [StakesRefused(table_id=table.table_id, refused=refused)]


def held_and_returned(table):
    return [StakesHeld(table_id=table.table_id), StakesReturned(table_id=table.table_id)]


def answer(transaction, requests, now_ms):
    """As another replica would, once the accounts service has admitted everybody."""
    answers.answer(transaction, [reserved(one) for one in requests], WalletSettings(), now_ms)


async def reports(system):
    return len(await published(system, HoldOverdue))


async def test_repeated_events_hold_once_and_settle_once(system_on_either):
    system = system_on_either
    ada, can = await system.sign_up(), await system.sign_up()
    request = request_for(system, ada, can)
    for _ in range(2):
        await publish(system, request)
    assert await chips(system, ada) == await chips(system, can) == (9_500, 500)

    for _ in range(2):
        await finish(system, request.spec, winner=1)
    await publish(system, request)
    assert (await chips(system, ada), await chips(system, can)) == ((9_500, 0), (10_450, 0))
    assert await announced(system, request.spec) == [StakesHeld(table_id=request.spec.table_id)]
    assert await wallet_faults(system) == []


async def test_one_player_who_may_not_sit_leaves_every_stake_unheld(system):
    ada, can = await system.sign_up(), await system.sign_up()
    on_break = TakeBreakRequest(account_id=can.account_id, days=1)
    await system.client(ProtectionService).take_break(on_break)
    table = await sit(system, ada, can, BOT, BOT)
    assert await announced(system, table) == refusal(table, (can, "on_break"))
    assert await chips(system, ada) == (10_000, 0)


async def test_exactly_the_minimum_balance_is_enough(system):
    ada = await system.sign_up()
    table = await sit(system, ada, BOT, minimum_balance=10_001)
    assert await announced(system, table) == refusal(table, (ada, "insufficient_chips"))
    await sit(system, ada, BOT, minimum_balance=10_000)
    assert await chips(system, ada) == (9_500, 500)


async def test_a_stake_beyond_the_balance_is_refused_whatever_the_minimum(system):
    ada = await system.sign_up()
    table = await sit(system, ada, BOT, stake=10_001, minimum_balance=0)
    assert await announced(system, table) == refusal(table, (ada, "insufficient_chips"))


async def test_a_restricted_lounge_is_checked_when_the_stake_is_held(system):
    ada, can = await system.sign_up(gender="female"), await system.sign_up(gender="male")
    table = await sit(system, ada, can, women_and_vips_only=True)
    assert await announced(system, table) == refusal(table, (can, "lounge_restricted"))


async def test_a_closed_account_cannot_stake(system):
    ada = await system.sign_up()
    await publish(system, AccountDeleted(account_id=ada.account_id))
    table = await sit(system, ada, BOT)
    assert await announced(system, table) == refusal(table, (ada, "account_not_found"))


async def test_the_commission_is_that_of_the_moment_of_sitting(start_system):
    system = await start_system(commission_percent="2.5")
    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    await system.restart(commission_percent=50)
    await finish(system, table, winner=0)
    assert await chips(system, ada) == (10_475, 0)
    assert await wallet_faults(system) == []


async def test_a_request_that_is_heard_too_late_holds_nothing(system):
    ada = await system.sign_up()
    request = request_for(system, ada, BOT)
    await system.jump(OPEN_WITHIN_SECONDS + 1)
    await publish(system, request)
    assert await announced(system, request.spec) == refusal(request.spec)
    assert await chips(system, ada) == (10_000, 0)


async def test_stakes_that_accounts_was_too_late_to_reserve_are_not_held(system):
    ada = await system.sign_up()
    table = request_for(system, ada, BOT).spec
    await publish(system, StakesReserved(spec=table))
    assert await announced(system, table) == refusal(table)


async def test_stakes_that_were_reserved_in_time_but_are_heard_of_too_late_are_not_held(system):
    request = request_for(system, await system.sign_up(), BOT)
    await system.jump(OPEN_WITHIN_SECONDS + 1)
    await publish(system, reserved(request))
    assert await announced(system, request.spec) == refusal(request.spec)


async def test_a_reservation_that_the_first_release_skipped_is_answered_after_the_upgrade(system):
    request = request_for(system, await system.sign_up(), BOT)
    system.databases["wallet"].is_down = True
    await publish(system, request)
    heads = await system.databases["accounts"].read(outbox.heads)
    await system.stop()
    wallet = SqliteDatabase("wallet", system.data)
    await wallet.write(outbox.advance_cursors, "wallet", "accounts", heads)
    await wallet.close()
    await system.start()
    assert await announced(system, request.spec) == [StakesHeld(table_id=request.spec.table_id)]


async def test_a_request_that_is_heard_after_its_table_was_given_up_holds_nothing(system):
    ada = await system.sign_up()
    request = request_for(system, ada, BOT)
    await finish(system, request.spec, void=tb.VOID_REASON_NOT_OPENED)
    await publish(system, request)
    assert await announced(system, request.spec) == refusal(request.spec)
    assert await chips(system, ada) == (10_000, 0)


@pytest.mark.parametrize(
    ("service", "failure"),
    [("wallet", "loses_answers"), ("accounts", "loses_answers"), ("accounts", "is_down")],
)
async def test_an_outage_in_the_midst_of_a_hold_gives_one_answer(system, service, failure):
    ada, can = await system.sign_up(), await system.sign_up()
    setattr(system.databases[service], failure, True)
    table = await sit(system, ada, can)
    await system.advance(1)
    await system.restart()
    assert await announced(system, table) == [StakesHeld(table_id=table.table_id)]
    assert await chips(system, ada) == (9_500, 500)


async def test_a_void_match_returns_every_stake_once(system):
    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    for _ in range(2):
        await finish(system, table, void=tb.VOID_REASON_LEFT_EARLY, left=[0])
    assert await announced(system, table) == held_and_returned(table)
    assert (await chips(system, ada), await house(system, House.BOTS)) == ((10_000, 0), 0)


async def test_a_hold_whose_table_never_opens_expires_and_the_table_is_void_for_good(system):
    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    await system.jump(OPEN_WITHIN_SECONDS)
    assert await chips(system, ada) == (9_500, 500)

    await system.jump(150)
    held, returned = held_and_returned(table)
    assert await announced(system, table) == [held, HoldOverdue(spec=table), returned]
    line = (await ada.get("/v1/wallet/statement"))["lines"][0]
    assert (line["kind"], line["balance"]) == ("expired", 10_000)
    await system.runtime.client(Tables).open(tb.OpenRequest(spec=table))
    assert (await ada.get(f"/v1/tables/{table.table_id}"))["status"] == "void"
    assert await wallet_faults(system) == []


@pytest.mark.parametrize("step", [0, -3600])
async def test_a_table_that_is_still_in_time_to_open_is_left_alone(system, step):
    ada = await system.sign_up()
    await sit(system, ada, BOT)

    system.clock.step(step)
    await system.advance(OPEN_WITHIN_SECONDS - 1)

    assert await chips(system, ada) == (9_500, 500)


async def test_a_hold_outlasts_days_of_downtime_under_a_running_match(system):
    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    await system.runtime.client(Tables).open(tb.OpenRequest(spec=table))
    ada.table_id = table.table_id
    await ada.send_seed()

    await system.restart(down_seconds=3 * DAYS)
    await system.advance(16)
    assert (await chips(system, ada), await reports(system)) == ((9_500, 500), 0)
    await ada.post("leave")
    await system.advance(1)
    assert await chips(system, ada) == (9_500, 0)
    assert await wallet_faults(system) == []


async def test_a_hold_stays_while_the_table_service_cannot_say_what_became_of_it(system):
    ada = await system.sign_up()
    await sit(system, ada, BOT)
    system.databases["table"].is_down = True
    await system.jump(DAYS)
    assert await chips(system, ada) == (9_500, 500)
    system.databases["table"].is_down = False
    await system.advance(16)
    assert await chips(system, ada) == (10_000, 0)


async def test_a_report_that_leads_to_nothing_is_repeated_after_ever_longer_waits(start_system):
    system = await start_system(hold_check_seconds=20)
    await sit(system, await system.sign_up(), BOT)
    system.databases["table"].is_down = True
    await system.jump(OPEN_WITHIN_SECONDS)
    for sent, seconds in enumerate([20, 40, 80, 160, 320, 640, 1280, 1280]):
        await system.jump(seconds - 1)
        assert await reports(system) == sent
        await system.jump(15)
        assert await reports(system) == sent + 1


async def test_replicas_that_look_at_once_report_a_hold_once(system_on_either):
    system = system_on_either
    await sit(system, await system.sign_up(), BOT)
    system.databases["table"].is_down = True
    system.clock.step(DAYS)
    wallet = system.databases["wallet"]
    await asyncio.gather(
        *(overdue.report(wallet, WalletSettings(), system.clock) for _ in range(4))
    )
    assert await reports(system) == 1


async def test_a_hold_made_while_the_clock_was_ahead_does_not_wait_for_that_date(system):
    ada = await system.sign_up()
    system.clock.step(DAYS)
    await sit(system, ada, BOT)
    system.clock.step(-DAYS)
    for seconds in (15, 241):
        assert await chips(system, ada) == (9_500, 500)
        await system.jump(seconds)
    assert await chips(system, ada) == (10_000, 0)


async def test_the_metrics_show_open_holds_and_what_bots_won_for_the_house(system):
    ada = await system.sign_up()
    await finish(system, await sit(system, ada, BOT, stake=700), winner=1)
    await finish(system, await sit(system, ada, BOT), winner=0)
    await sit(system, ada, BOT)
    await system.jump(15)
    assert (system.metric("pisti_open_holds"), system.metric("pisti_bot_gain_chips")) == (1, 200)


async def test_racing_holds_never_stake_the_same_chips_twice(system_on_either):
    system = system_on_either
    ada, can = await system.sign_up(), await system.sign_up()
    requests = [
        request_for(system, *seats, stake=3_000, minimum_balance=3_000)
        for seats in [(ada, can), (can, ada)] * 4
    ]
    write, now_ms = system.databases["wallet"].write, system.clock.now_ms()
    await asyncio.gather(*(write(answer, [request], now_ms) for request in requests * 2))
    assert await chips(system, ada) == await chips(system, can) == (1_000, 9_000)
    assert [len(await announced(system, request.spec)) for request in requests] == [1] * 8


async def test_one_batch_never_stakes_the_same_chips_twice_or_answers_a_table_twice(system):
    ada = await system.sign_up()
    first, second, third = [
        request_for(system, ada, BOT, stake=4_000, minimum_balance=0) for _ in range(3)
    ]
    await system.databases["wallet"].write(
        answer, [first, first, second, third], system.clock.now_ms()
    )
    assert await chips(system, ada) == (2_000, 8_000)
    assert await announced(system, first.spec) == [StakesHeld(table_id=first.spec.table_id)]
    assert await announced(system, third.spec) == refusal(third.spec, (ada, "insufficient_chips"))


async def test_batches_of_holds_in_opposite_orders_never_deadlock(system_on_either):
    system = system_on_either
    players = [await system.sign_up() for _ in range(4)]
    shared = [request_for(system, player, BOT, stake=100) for player in players]
    own = [request_for(system, player, BOT, stake=100) for player in players * 2]
    batches, runs = [shared, shared[::-1], own[:4], own[:3:-1]], []

    def hold(transaction, batch):
        runs.append(batch)
        answer(transaction, batch, system.clock.now_ms())

    await asyncio.gather(*(system.databases["wallet"].write(hold, batch) for batch in batches))
    assert len(runs) == len(batches), "the loser of a deadlock is run again"
    assert [await chips(system, player) for player in players] == [(9_700, 300)] * 4


async def test_racing_endings_end_a_hold_in_exactly_one_way(system_on_either):
    system = system_on_either
    ada, can = await system.sign_up(), await system.sign_up()
    table = await sit(system, ada, can)
    endings = [closed(table, winner=0), closed(table, void=tb.VOID_REASON_NOT_OPENED)] * 4
    await asyncio.gather(*(system.databases["wallet"].write(holds.end, [e], 0) for e in endings))
    result = await chips(system, ada), await chips(system, can), len(await announced(system, table))
    assert result in [((10_450, 0), (9_500, 0), 1), ((10_000, 0), (10_000, 0), 2)]


async def test_batches_that_share_players_in_opposite_orders_never_deadlock(system_on_either):
    system = system_on_either
    players = [await system.sign_up() for _ in range(4)]
    batches = [
        [closed(await sit(system, player, BOT, stake=100), winner=0) for player in order]
        for order in [players, players[::-1]] * 3
    ]
    runs = []

    def end(transaction, batch):
        runs.append(batch)
        holds.end(transaction, batch, 0)

    await asyncio.gather(*(system.databases["wallet"].write(end, batch) for batch in batches))
    assert len(runs) == len(batches), "the loser of a deadlock is run again"
    assert [await chips(system, player) for player in players] == [(10_540, 0)] * 4


@pytest.mark.cluster
async def test_a_settlement_does_not_wait_for_one_between_other_players(postgres_url, start_system):
    system = await start_system(postgres_url=postgres_url)
    wallet = system.databases["wallet"]
    ada, can = await system.sign_up(), await system.sign_up()
    slow, quick = await sit(system, ada, BOT), await sit(system, can, BOT)
    while shard_of(quick.table_id) == shard_of(slow.table_id):
        quick = await sit(system, can, BOT)

    def settle_both(transaction):
        holds.end(transaction, [closed(slow, winner=0)], 0)
        # From inside the first transaction, which can only commit after the second has.
        await_(asyncio.create_task(wallet.write(holds.end, [closed(quick, winner=0)], 0)))

    await wallet.write(settle_both)
    assert await house(system, House.COMMISSION) == 100


async def test_the_database_itself_refuses_to_change_the_ledger_or_overdraw(system_on_either):
    system = system_on_either
    await sit(system, await system.sign_up(), BOT)
    for statement, reason in [
        (schema.entries.update().values(amount=1), "append-only"),
        (schema.entries.delete(), "append-only"),
        (schema.holds.update().values(rates=None), "append-only"),
        (schema.holds.delete(), "append-only"),
        (schema.published_postings.delete(), "append-only"),
        (schema.purses.update().values(balance=-1), "never_overdrawn"),
    ]:
        with pytest.raises(DatabaseError, match=reason):
            await system.databases["wallet"].write(lambda work, s: work.execute(s), statement)
