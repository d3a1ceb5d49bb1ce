"""Each notice comes once on each line, and none is lost to a drop."""

from pisti_contracts.chat_pb2 import ReportUpheld
from pisti_contracts.interfaces import InboxService
from pisti_contracts.table_pb2 import SeatVacated
from tests.services.gateway.line.steps import emit, sent
from tests.services.wallet.lounge import spec_for


async def tell(system, player, times=1):
    for _ in range(times):
        system.clock.step(1)
        event = ReportUpheld(account_id=player.account_id, at_ms=system.clock.now_ms())
        await emit(system, event, player.account_id)
    await system.settle()


async def seqs_sent(system, line):
    await sent(system, line)
    return [one["notice"]["seq"] for one in line.frames if one["type"] == "notice"]


async def test_a_new_notice_comes_once_on_every_line_and_an_old_one_does_not(system):
    player = await system.guest()
    await tell(system, player)
    lines = [await player.open_line(), await player.open_line()]

    await tell(system, player, 2)

    assert [await seqs_sent(system, line) for line in lines] == [[2, 3], [2, 3]]
    last = [one["notice"] for one in lines[0].frames if one["type"] == "notice"][-1]
    assert last == (await player.get("/v1/me/notices"))["notices"][0]


async def test_after_replays_what_was_missed_oldest_first_read_or_not(system):
    player = await system.guest()
    await tell(system, player, 25)
    await player.post("/v1/me/notices/read", up_to_seq=3)

    line = await player.open_line(after=1)

    assert await seqs_sent(system, line) == list(range(2, 26))


async def test_a_notice_that_is_stored_as_read_comes_too(system):
    player = await system.guest()
    line = await player.open_line()
    spec = spec_for([player.account_id, ""], player.account_id, system.clock.now_ms())
    facts = {"table_id": spec.table_id, "spec": spec, "at_ms": system.clock.now_ms()}

    await emit(system, SeatVacated(account_id=player.account_id, reason="left", **facts))

    notice = await line.notice()
    assert (notice["kind"], notice["read"]) == ("seat_lost", True)


async def test_a_notice_is_not_lost_while_a_new_lines_first_read_fails(system):
    player = await system.guest()
    system.databases["inbox"].is_down = True
    line = await player.open_line()
    system.databases["inbox"].is_down = False

    await tell(system, player)

    assert await seqs_sent(system, line) == [1]


async def test_reading_on_one_line_shows_on_the_others(system):
    player = await system.guest()
    await tell(system, player, 3)
    phone, desk = await player.open_line(), await player.open_line()
    newest = phone.latest("inbox")["notices"][0]

    await phone.send(type="read", notice_ids=[newest["notice_id"]], up_to_seq=1)

    assert [one["seq"] for one in (await desk.value("inbox"))["notices"]] == [2]
    assert await seqs_sent(system, desk) == []


async def test_a_new_notice_costs_one_read_of_the_inbox(system, spy):
    player = await system.guest()
    line, reads = await player.open_line(), spy(InboxService, "list_notices")

    await tell(system, player)

    assert (await seqs_sent(system, line), len(reads.requests)) == ([1], 1)
