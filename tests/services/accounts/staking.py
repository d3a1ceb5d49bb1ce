"""Calls to the accounts service, and events for it, as the wallet and other games make them."""

from datetime import datetime

from pisti_contracts import membership_pb2, table_pb2
from pisti_contracts import protection_pb2 as pb
from pisti_contracts.interfaces import MembershipService, ProtectionService
from pisti_platform.inspection import Inspection
from pisti_platform.refusals import Refusal
from pisti_platform.topics import source_of
from pisti_wiring.audit import faults_of

HOUR = 3600
DAY = 24 * HOUR


def ms(instant):
    return round(datetime.fromisoformat(instant).timestamp() * 1000)


async def jump_to(system, instant):
    await system.jump((ms(instant) - system.clock.now_ms()) / 1000)


async def refusal(call):
    """The refusal that a call meets, or None."""
    try:
        await call
    except Refusal as met:
        return met
    return None


async def code(call):
    met = await refusal(call)
    return met.code if met else None


def check(player, amount=500, **lounge):
    stake = pb.Stake(account_id=player.account_id, amount=amount, **lounge)
    return player.site.client(ProtectionService).check_stake(pb.CheckStakeRequest(stake=stake))


def reserve(player, table_id, amount=500):
    stake = pb.Stake(account_id=player.account_id, amount=amount)
    request = pb.ReserveStakeRequest(table_id=table_id, stake=stake)
    return player.site.client(ProtectionService).reserve_stake(request)


def set_operator_limit(player, amount):
    request = pb.SetOperatorLimitRequest(account_id=player.account_id, amount=amount)
    return player.site.client(ProtectionService).set_operator_limit(request)


def report_spending(player, amount, key="k1", game="okey"):
    report = pb.GameReport(game=game, key=key, account_id=player.account_id, amount=amount)
    request = pb.ReportSpendingRequest(report=report)
    return player.site.client(ProtectionService).report_spending(request)


def report_xp(player, amount, key="k1", game="okey"):
    report = pb.GameReport(game=game, key=key, account_id=player.account_id, amount=amount)
    request = membership_pb2.ReportXpRequest(report=report)
    return player.site.client(MembershipService).report_xp(request)


def set_vip(player, until_ms, key="k1", game="store"):
    request = membership_pb2.SetVipRequest(
        game=game, key=key, account_id=player.account_id, until_ms=until_ms
    )
    return player.site.client(MembershipService).set_vip(request)


def table_closed(table_id, seats, **outcome):
    """`seats` are pairs of an account id and what its seat achieved."""
    return table_pb2.TableClosed(
        spec={"table_id": table_id, "seats": [{"account_id": one} for one, _ in seats]},
        outcome={"seats": [achieved for _, achieved in seats], **outcome},
    )


async def publish(system, key, event):
    """As the event's own service would."""
    database = system.databases[source_of(type(event))]
    await database.write(lambda transaction: transaction.emit(key, event))
    await system.settle()


def inspection(system):
    return Inspection(system.databases["accounts"], system.databases)


async def published(system, event):
    return [one async for one in inspection(system).published(event)]


async def accounts_faults(system):
    await system.settle()
    return [fault async for fault in faults_of("accounts", system.databases)]
