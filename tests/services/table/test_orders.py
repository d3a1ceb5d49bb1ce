"""What other services tell a table to do is stored, and then carried out by its owner."""

import pytest

from pisti_contracts import table_pb2 as pb
from pisti_contracts.matchmaking_pb2 import SeatRevoked, TableCalledOff, TableFormed
from pisti_contracts.wallet_pb2 import HoldOverdue
from pisti_platform.ids import shard_of
from pisti_platform.refusals import unavailable
from pisti_platform.storage import outbox
from pisti_table.hosting.host import Host
from pisti_table.orders import store as orders
from pisti_table_link.interface import Tables
from pisti_table_link.leases import LEASES, lease_of
from tests.services.table.feed import emit, published, spec_for, table_faults, tell
from tests.support.tampering import tamper

CALLS_OFF = pytest.mark.parametrize("call_off", [TableCalledOff, HoldOverdue])


async def waiting(system):
    return await system.databases["table"].read(orders.read_all)


async def seating(system, spec):
    return await system.client(Tables).get_seating(pb.GetSeatingRequest(table_id=spec.table_id))


def revoked(player):
    return SeatRevoked(table_id=player.table_id, account_id=player.account_id)


async def test_a_formed_table_opens_at_once_and_only_once(system_on_either):
    system = system_on_either
    spec = spec_for(system, await system.guest())

    await tell(system, TableFormed(spec=spec), TableFormed(spec=spec))
    assert [one.spec for one in await published(system, pb.TableOpened)] == [spec]
    await system.client(Tables).open(pb.OpenRequest(spec=spec))
    await tell(system, TableFormed(spec=spec))

    assert len(await published(system)) == 1
    assert await waiting(system) == []


async def test_a_table_formed_with_no_time_to_open_is_void(system):
    spec = spec_for(system, await system.guest())
    spec.open_by_ms = 0

    await tell(system, TableFormed(spec=spec))

    assert (await seating(system, spec)).outcome.void_reason == pb.VOID_REASON_NOT_OPENED


@CALLS_OFF
async def test_a_table_that_is_called_off_is_void_for_good(system, call_off):
    spec = spec_for(system, await system.guest())

    await tell(system, call_off(spec=spec))
    await tell(system, TableFormed(spec=spec), call_off(spec=spec))

    [closed] = await published(system, pb.TableClosed)
    assert (closed.spec, closed.outcome.void_reason) == (spec, pb.VOID_REASON_NOT_OPENED)
    assert await table_faults(system) == []


@CALLS_OFF
async def test_a_table_that_has_opened_cannot_be_called_off(system, call_off):
    player = await (await system.guest()).practice(dealt=False)
    [opened] = await published(system, pb.TableOpened)

    await tell(system, call_off(spec=opened.spec))

    assert (await player.state())["status"] == "starting"


async def test_a_call_off_is_heard_though_an_old_replica_has_passed_it(system):
    spec = spec_for(system, await system.guest())
    passed = {shard_of(spec.table_id): 1}
    await system.databases["table"].write(outbox.advance_cursors, "table", "matchmaking", passed)

    await tell(system, TableCalledOff(spec=spec))

    assert (await seating(system, spec)).outcome.void_reason == pb.VOID_REASON_NOT_OPENED


async def test_a_revoked_seat_is_left_as_if_by_its_player(system_on_either):
    system = system_on_either
    leaver, stayer = await system.table()
    stream = await leaver.connect()

    await tell(system, revoked(leaver), revoked(leaver))
    await tell(system, revoked(leaver))

    assert await stream.closed_with() == 4403
    state = await stayer.state()
    assert (state["status"], [one["left"] for one in state["seats"]]) == ("playing", [True, False])
    [vacated] = await published(system, pb.SeatVacated)
    assert (vacated.account_id, vacated.reason) == (leaver.account_id, "removed")
    assert await waiting(system) == []


async def test_a_seat_revoked_before_the_first_deal_voids_the_table(system):
    leaver, stayer = await system.table(dealt=False)

    await tell(system, revoked(leaver))

    assert (await stayer.state())["result"]["void_reason"] == "left_early"


async def test_a_seat_revoked_before_its_table_opens_voids_it_as_it_opens(system_on_either):
    system = system_on_either
    leaver, stayer = await system.guest(), await system.guest()
    spec = spec_for(system, stayer, leaver)
    await tell(system, revoked(leaver))
    await system.advance(10)

    await system.client(Tables).open(pb.OpenRequest(spec=spec))

    seen = await seating(system, spec)
    assert (seen.outcome.void_reason, seen.left_seats) == (pb.VOID_REASON_LEFT_EARLY, [1])
    await system.advance(5)
    assert (await waiting(system), await table_faults(system)) == ([], [])


async def test_a_seat_revoked_at_a_table_that_never_opens_is_forgotten_after_a_day(system):
    spec_for(system, player := await system.guest())
    await tell(system, revoked(player))
    assert len(await waiting(system)) == 1

    await system.jump(86_401)

    assert await waiting(system) == []


async def test_revoking_changes_nothing_after_the_end_or_for_a_stranger(system):
    leaver, stayer = await system.table(dealt=False)
    await leaver.post("leave")
    before = await stayer.state()
    player, stranger = await (await system.guest()).practice(), await system.guest()
    stranger.table_id = player.table_id

    await tell(system, revoked(stayer), revoked(stranger))

    assert await stayer.state() == before
    assert not any(seat["left"] for seat in (await player.state())["seats"])
    assert await waiting(system) == []


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_order_waits_for_the_owner_and_is_no_fault(system, monkeypatch, restarts):
    spec = spec_for(system, await system.guest())
    others = [lease for lease in range(LEASES) if lease != lease_of(spec.table_id)]
    with monkeypatch.context() as patch:
        patch.setattr(Host, "held_leases", lambda _: others)
        await tell(system, TableFormed(spec=spec))
        await system.advance(5)
        assert (await published(system), await table_faults(system)) == ([], [])

    await (system.restart() if restarts else system.advance(5))

    assert len((await seating(system, spec)).seated_account_ids) == 1


async def test_the_audit_finds_an_order_that_was_lost(system, monkeypatch):
    player = await system.guest()
    formed, called_off = spec_for(system, player), spec_for(system, player)
    monkeypatch.setattr(Host, "held_leases", lambda _: [])
    await tell(system, TableFormed(spec=formed), TableCalledOff(spec=called_off))

    tamper(system, "table", "DELETE FROM orders")

    assert await table_faults(system) == [
        f"table {formed.table_id} was not opened as it was formed",
        f"table {called_off.table_id} was called off, but is neither open nor void",
    ]


async def test_an_order_that_fails_holds_up_no_other_and_is_told_of_until_it_works(system, logged):
    stuck, _ = await system.table()
    tamper(system, "table", "UPDATE match_log SET version = 9 WHERE position = 2")
    await system.restart()
    failures = system.metric("pisti_task_failures_total", task="carry_out_orders")
    spec = spec_for(system, await system.guest())

    await tell(system, revoked(stuck), TableCalledOff(spec=spec))

    assert (await seating(system, spec)).HasField("outcome")
    await system.advance(30)
    fault = f"table {stuck.table_id}: the order leave keeps failing: log_unreadable"
    assert fault in await table_faults(system)
    assert system.metric("pisti_task_failures_total", task="carry_out_orders") >= failures + 5
    assert "order failed" in {entry["event"] for entry in logged}
    logged.clear()

    tamper(system, "table", "UPDATE match_log SET version = 1")
    system.clock.step(-86_400)
    await system.advance(5)

    assert (await stuck.state())["seats"][0]["left"]
    assert await table_faults(system) == []


@pytest.mark.parametrize(("outages", "alarms"), [(1, 0), (2, 0), (4, 0), (5, 1), (6, 2)])
async def test_an_order_that_meets_outages_is_told_of_once_the_audit_calls_it_stuck(
    system, logged, monkeypatch, outages, alarms
):
    spec = spec_for(system, await system.guest())
    before = system.metric("pisti_task_failures_total", task="carry_out_orders")
    really_open, to_come = Host.open, [unavailable("The database")] * outages

    async def open_after_the_outages(host, spec):
        if to_come:
            raise to_come.pop()
        return await really_open(host, spec)

    monkeypatch.setattr(Host, "open", open_after_the_outages)

    await tell(system, TableFormed(spec=spec))
    await system.advance(70)

    assert (to_come, await waiting(system)) == ([], [])
    assert system.metric("pisti_task_failures_total", task="carry_out_orders") == before + alarms
    errors = [entry["event"] for entry in logged if entry["log_level"] == "error"]
    assert errors == ["order failed"] * alarms
    logged.clear()


async def test_a_table_that_can_never_open_becomes_a_dead_letter(system, logged):
    spec = spec_for(system, await system.guest())
    spec.rules = "poker"

    await tell(system, TableFormed(spec=spec))
    await system.advance(5)

    assert any("dead-lettered by table" in fault for fault in await table_faults(system))
    assert await waiting(system) == []
    assert logged.pop()["event"] == "event was dead-lettered"


async def test_a_crowd_of_orders_is_carried_out_without_a_wait(system):
    player = await system.guest()

    await emit(system, *(TableFormed(spec=spec_for(system, player)) for _ in range(130)))
    await system.settle()

    assert len(await published(system, pb.TableOpened)) == 130


async def test_the_seating_gives_the_spec_the_bots_names_and_who_left(system):
    leaver, stayer = await system.guest(), await system.guest()
    spec = spec_for(system, leaver, None, stayer, None)
    await tell(system, TableFormed(spec=spec))
    for player in (leaver, stayer):
        await player.send_seed()
    await leaver.post("leave")

    seen = await seating(system, spec)

    names = [seat["name"] for seat in (await stayer.state())["seats"]]
    assert (seen.spec, seen.left_seats, seen.seated_account_ids) == (spec, [0], [stayer.account_id])
    assert seen.bot_names == ["", names[1], "", names[3]]
