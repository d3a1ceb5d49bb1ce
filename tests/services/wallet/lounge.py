"""Speaks to the wallet as the other services do: through their outboxes."""

from pisti_contracts import table_pb2 as tb
from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.interfaces import WalletService
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import StakeReservation, StakesReserved
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.ids import new_id
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.topics import source_of
from pisti_wallet import schema
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.stakes import rules as stakes
from pisti_wiring.audit import faults_of

BOT = None
OPEN_WITHIN_SECONDS = 60


def spec_for(account_ids, table_id, now_ms=0, stake=500):
    return tb.TableSpec(
        table_id=table_id,
        mode=tb.MODE_LOUNGE,
        rules="classic",
        target=101,
        seats=[tb.SeatSpec(account_id=account_id) for account_id in account_ids],
        bot_level="easy",
        formed_at_ms=now_ms,
        open_by_ms=now_ms + OPEN_WITHIN_SECONDS * 1000,
        lounge="kahvehane",
        stake=stake,
    )


def closed(spec, winner=None, left=(), void=tb.VOID_REASON_UNSPECIFIED):
    seats = [
        tb.SeatOutcome(won=seat % 2 == winner and seat not in left, left=seat in left)
        for seat in range(len(spec.seats))
    ]
    outcome = tb.Outcome(
        void_reason=void, winner=winner, totals=[0, 0], seats=seats, ended_at_ms=spec.formed_at_ms
    )
    return tb.TableClosed(spec=spec, outcome=outcome)


def request_for(system, *players, stake=500, **terms):
    now_ms = system.clock.now_ms()
    account_ids = [player.account_id if player else "" for player in players]
    spec = spec_for(account_ids, new_id(now_ms, system.random), now_ms, stake)
    return StakesRequested(spec=spec, **({"minimum_balance": 10 * stake} | terms))


def reserved(request):
    """As accounts answers when everybody may sit."""
    people = [StakeReservation(account_id=one) for one in stakes.people_of(request.spec)]
    return StakesReserved(
        spec=request.spec, minimum_balance=request.minimum_balance, reservations=people
    )


async def emit(system, event):
    key = event.spec.table_id if hasattr(event, "spec") else event.account_id
    await system.databases[source_of(type(event))].write(lambda work: work.emit(key, event))


async def publish(system, event):
    await emit(system, event)
    await system.settle()


async def sit(system, *players, **terms):
    request = request_for(system, *players, **terms)
    await publish(system, request)
    return request.spec


async def finish(system, spec, **outcome):
    await publish(system, closed(spec, **outcome))


def voided(spec, **outcome):
    return MatchVoided(spec=spec, outcome=closed(spec, **outcome).outcome)


async def void(system, spec, **outcome):
    await publish(system, voided(spec, **outcome))


async def announced(system, spec):
    """What the wallet has published about the table, but for its postings."""
    envelopes = await system.databases["wallet"].read(
        lambda work: list(outbox.read_all(work, "wallet"))
    )
    return [
        getattr(pb, envelope.type.rpartition(".")[2]).FromString(envelope.payload)
        for envelope in envelopes
        if envelope.key == spec.table_id and envelope.type != pb.LedgerPosted.DESCRIPTOR.full_name
    ]


async def published(system, event):
    inspection = Inspection(system.databases["wallet"], system.databases)
    return [one async for one in inspection.published(event)]


async def chips(system, player):
    """Free, and held."""
    request = pb.GetBalanceRequest(account_id=player.account_id)
    answer = await system.client(WalletService).get_balance(request)
    return answer.balance, answer.held


async def grant(system, player, amount, key="order-1", **more):
    request = pb.GrantRequest(key=key, account_id=player.account_id, amount=amount, **more)
    return (await system.client(WalletService).grant(request)).line


async def reverse(system, **fields):
    request = pb.ReverseGrantRequest(
        **(fields if "line" in fields else {"key": "order-1"} | fields)
    )
    return await system.client(WalletService).reverse_grant(request)


async def house(system, account):
    is_theirs = schema.entries.c.account == account
    records = await system.databases["wallet"].read(ledger_store.records, is_theirs)
    return sum(record.amount + record.held for record in records)


async def wallet_faults(system):
    return [fault async for fault in faults_of("wallet", system.databases)]
