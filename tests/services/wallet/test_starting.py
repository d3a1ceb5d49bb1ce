from itertools import count

import pytest

from tests.services.wallet.lounge import BOT, sit
from tests.support.system import WatchedDatabase


async def restart_with_an_outage(system, monkeypatch, at_read):
    """The wallet's database is down for one of the reads that follow its opening.

    Read 0 is the opening's own look for archived pieces, which waits an outage out.
    """
    read, reads = WatchedDatabase._read, count(0)

    async def read_unless_down(database, unit):
        database.is_down = database.service == "wallet" and next(reads) == at_read
        try:
            return await read(database, unit)
        finally:
            database.is_down = False

    with monkeypatch.context() as patch:
        patch.setattr(WatchedDatabase, "_read", read_unless_down)
        await system.restart()


@pytest.mark.parametrize(("at_read", "holds_counted"), [(1, 0), (2, 1)])
async def test_an_outage_of_the_database_during_start_up_does_not_end_the_wallet(
    system, monkeypatch, at_read, holds_counted
):
    await sit(system, await system.sign_up(), BOT)

    await restart_with_an_outage(system, monkeypatch, at_read)

    assert (await (await system.sign_up()).get("/v1/wallet"))["balance"] == 10_000
    assert system.metric("pisti_open_holds") == holds_counted
    await system.advance(15)
    assert system.metric("pisti_open_holds") == 1
