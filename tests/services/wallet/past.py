"""A wallet with a past, and ways to change it that the service does not have."""

from types import SimpleNamespace

from sqlalchemy import text

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import VOID_REASON_LEFT_EARLY
from pisti_contracts.voids_pb2 import RefundOrdered
from pisti_contracts.wallet_pb2 import LedgerPosted
from pisti_platform.storage import schema
from tests.services.wallet.lounge import (
    BOT,
    finish,
    grant,
    publish,
    request_for,
    sit,
    void,
    wallet_faults,
)


async def history(system):
    """Some of everything that the wallet does, with one table still running."""
    ada, can, gone = [await system.sign_up() for _ in range(3)]
    await system.guest()
    await ada.post("/v1/wallet/daily-bonus")
    await grant(system, can, 40, note="For Can Yılmaz")
    prize = PrizeAwarded(
        key="cup", account_id=ada.account_id, amount=700, reason="tournament", reference="c"
    )
    await publish(system, prize)
    await publish(system, AccountDeleted(account_id=gone.account_id))
    await sit(system, ada, BOT, stake=5_000)
    await finish(system, await sit(system, ada, BOT), winner=1)
    await finish(system, await sit(system, can, BOT), void=VOID_REASON_LEFT_EARLY)
    settled = await sit(system, ada, can)
    await finish(system, settled, winner=0)
    refund = RefundOrdered(table_id=settled.table_id, account_id=can.account_id, amount=9)
    await publish(system, refund)
    refunded = await sit(system, can, BOT, stake=10)
    await finish(system, refunded, winner=1)
    await void(system, refunded, winner=1)
    running = await sit(system, ada, can)
    assert await wallet_faults(system) == []
    return SimpleNamespace(
        ada=ada.account_id,
        can=can.account_id,
        gone=gone.account_id,
        settled=settled,
        refunded=refunded,
        running=running,
        unrequested=request_for(system, can, BOT),
    )


def allow_edits(transaction):
    """On SQLite."""
    triggers = text("SELECT name FROM sqlite_master WHERE type = 'trigger'")
    for name in transaction.execute(triggers).scalars().all():
        transaction.execute(text(f"DROP TRIGGER {name}"))


async def tamper(system, script, past):
    def run(transaction):
        if not transaction.is_postgres:
            allow_edits(transaction)
        for statement in script.format(**vars(past)).split(";"):
            transaction.execute(text(statement))

    await system.databases["wallet"].write(run)


async def unpublish(system):
    """As if the first release had made every posting. On SQLite."""

    def run(transaction):
        allow_edits(transaction)
        transaction.execute(text("DELETE FROM published_postings"))
        transaction.execute(text("UPDATE purses SET published_lines = 0"))
        # Others have read up to these positions, so the events only lose their type.
        posted = schema.outbox.update().filter_by(type=LedgerPosted.DESCRIPTOR.full_name)
        transaction.execute(posted.values(type="pisti.wallet.v1.Nothing"))

    await system.databases["wallet"].write(run)
