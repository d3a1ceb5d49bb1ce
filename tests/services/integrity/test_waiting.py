"""A case goes without a service that is slow, but never because its own process stood still."""

import asyncio
import time
from functools import partial

import pytest

from pisti_integrity.time_limits import Patience
from tests.services.integrity.office import codes, first_admin, forfeited_match, sign_in
from tests.support.clock import ManualClock
from tests.support.system import settle
from tests.support.tampering import tamper

WAIT_SECONDS = 0.16


@pytest.fixture
async def system(start_system):
    return await start_system(case_wait_seconds=WAIT_SECONDS)


async def asked_while_slow(system, service, page):
    """The request, and the event that lets the service's database answer."""
    path, _ = await forfeited_match(system)
    admin, database = await first_admin(system), system.databases[service]
    read, is_asked, may_answer = database._read, asyncio.Event(), asyncio.Event()

    async def read_when_allowed(unit):
        is_asked.set()
        await may_answer.wait()
        return await read(unit)

    await system.settle()
    database._read = read_when_allowed
    request = asyncio.create_task(admin.get(path + page))
    await is_asked.wait()
    await system.settle()
    return request, may_answer


async def test_a_stall_of_the_process_costs_an_export_none_of_its_parts(system):
    request, may_answer = await asked_while_slow(system, "chat", "/export")

    time.sleep(2 * WAIT_SECONDS)  # noqa: ASYNC251
    await system.jump(2 * WAIT_SECONDS)
    may_answer.set()

    assert (await request)["annex"]["unavailable"] == []


async def test_an_export_waits_for_a_slow_ledger(system):
    request, may_answer = await asked_while_slow(system, "wallet", "/export")

    await system.advance(2 * WAIT_SECONDS)
    may_answer.set()

    assert (await request)["annex"]["unavailable"] == []


async def test_a_case_on_screen_goes_without_a_slow_ledger(system):
    request, may_answer = await asked_while_slow(system, "wallet", "")

    await system.advance(WAIT_SECONDS)

    assert (await request)["unavailable"] == ["wallet"]
    may_answer.set()


async def test_a_silent_service_is_waited_for_once_and_again_when_it_has_answered():
    clock, is_back = ManualClock(), asyncio.Event()
    patience = Patience(clock, "table")

    async def waited_ms():
        began_ms = clock.steady_ms()
        asking = asyncio.create_task(patience.if_up(is_back.wait(), 1.6))
        while not asking.done():
            await clock.advance(0.01, partial(settle, []))
        return clock.steady_ms() - began_ms

    assert await waited_ms() >= 1600
    assert await waited_ms() < 150
    is_back.set()
    await settle([])
    is_back.clear()
    assert await waited_ms() >= 1600
    is_back.set()


async def test_a_view_and_an_export_never_wait_for_the_table_service(system):
    request, may_answer = await asked_while_slow(system, "table", "")
    [(table_id,)] = tamper(system, "integrity", "SELECT table_id FROM seals")
    path, agent = f"/v1/staff/matches/{table_id}", await sign_in(system, "root")

    assert (await agent.get(f"{path}/view?position=9&seat=0"))["hand"]
    assert (await agent.get(f"{path}/export"))["annex"]["unavailable"] == []
    await system.advance(WAIT_SECONDS)

    case = await request
    assert (case["unavailable"], codes(case, "unchecked")) == ([], {"stored_log_unchecked"})
    may_answer.set()
