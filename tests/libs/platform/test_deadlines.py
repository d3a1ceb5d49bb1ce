"""Work whose caller has given up is not done."""

import asyncio
from types import SimpleNamespace

import asyncpg
import pytest

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.interfaces import WalletService
from pisti_platform import deadlines
from pisti_platform.refusals import Unavailable
from pisti_platform.request_queue import RequestQueue
from pisti_platform.rpc.channels import open_channel
from pisti_platform.rpc.client import connect
from pisti_platform.rpc.credentials import Dialling, GrpcSettings
from pisti_platform.rpc.methods import unary_methods
from pisti_platform.rpc.server import RpcServer
from pisti_platform.storage import outbox
from pisti_platform.tasks import Tasks
from pisti_wiring import caller_keys as keys
from pisti_wiring.rights import may_call
from tests.libs.platform.notes import announce, read_notes
from tests.libs.platform.test_callers import Wallet
from tests.support.players import until


async def test_a_write_whose_turn_comes_too_late_changes_nothing(
    either_url, open_database, deadline_clock
):
    database = await open_database("accounts", either_url)

    def waiting_for_a_lock(transaction):
        deadline_clock.pass_seconds(11)
        announce(transaction, "key", "late")

    with deadlines.within(10), pytest.raises(Unavailable):
        await database.write(waiting_for_a_lock)

    assert await database.read(outbox.read_after, "accounts", {}) == []


@pytest.mark.cluster
async def test_a_rush_of_writes_holds_up_neither_reads_nor_background_work(
    open_database, postgres_url
):
    database = await open_database("accounts", postgres_url)
    holder = await asyncpg.connect(postgres_url)
    await holder.execute("BEGIN; LOCK TABLE pisti_accounts.notes")

    async def waiting():
        return await holder.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted")

    with deadlines.within(600):
        rush = asyncio.gather(*(database.write(read_notes) for _ in range(30)))
        await until(waiting)
        assert await database.read(outbox.read_after, "accounts", {}) == []
    await database.write(announce, "key", "from a consumer")

    assert await database.problem() is None
    await holder.close()
    assert len(await rush) == 30


async def test_a_request_stops_waiting_for_its_turn_when_it_could_no_longer_finish():
    queue = RequestQueue(at_once=1, needs_seconds=3600)

    with deadlines.within(3600):
        async with queue.turn():
            with pytest.raises(Unavailable):
                await queue.turn().__aenter__()
        async with queue.turn():
            pass


async def test_a_write_with_no_time_to_finish_is_not_begun(open_database, deadline_clock):
    database, begun = await open_database("accounts"), []

    with deadlines.within(10), pytest.raises(Unavailable):
        deadline_clock.pass_seconds(9.9)
        await database.write(begun.append)

    assert begun == []


async def test_after_a_commit_the_answer_may_still_be_read(open_database, deadline_clock):
    database = await open_database("accounts")

    with deadlines.within(10):
        deadline_clock.pass_seconds(9.7)
        await database.write(announce, "key", "in time")
        deadline_clock.pass_seconds(0.5)

        assert len(await database.read(outbox.read_after, "accounts", {})) == 1


async def test_background_work_has_no_deadline_of_the_request_that_began_it():
    async def look():
        return deadlines.seconds_until()

    with deadlines.within(10):
        assert await Tasks().spawn(look()) == float("inf")


async def test_a_deadline_travels_with_a_call_and_leaves_time_for_the_answer(tmp_path, logged):
    wallet, left = Wallet(tmp_path), asyncio.Queue()

    async def grant(_):
        left.put_nowait(deadlines.seconds_until())
        return pb.GrantResponse()

    server = RpcServer(GrpcSettings(callers_file=tmp_path / keys.CALLERS), may_call)
    methods = {one.attribute: grant for one in unary_methods(WalletService)}
    server.add(WalletService, SimpleNamespace(**methods))
    await server.start(wallet.address)
    dialling = Dialling(GrpcSettings(caller_key_file=keys.key_file(tmp_path, "store")))
    async with open_channel(wallet.address, dialling) as channel:
        with deadlines.within(100):
            await connect(WalletService, channel, dialling, 1000).grant(pb.GrantRequest())
    await server.stop()

    assert 0 < left.get_nowait() < 99.9
