"""A caller's end of the table link, with its replies handed in at moments that the test picks."""

import asyncio
import math
from unittest.mock import AsyncMock, Mock

import pytest

from pisti_contracts import table_link_pb2 as pb
from pisti_contracts.table_pb2 import PlayRequest, PlayResponse
from pisti_platform.refusals import Conflict, Unavailable, unavailable
from pisti_platform.rpc.batches import Batches
from pisti_table_link import client, router
from pisti_table_link.leases import lease_of

GRANTED = pb.Reply(id=1, response=b"state")
PUSHED = [pb.Reply(id=1, frame=b"card", seq=2), pb.Reply(id=1, ended=pb.WATCH_END_MOVED)]


@pytest.fixture
async def link(monkeypatch):
    monkeypatch.setattr(client.Link, "_run", lambda *_: asyncio.Event().wait())
    yield (link := client.Link("table", None))
    await link.close()


async def watch_and_receive(link, watcher, replies):
    """They come in one turn of the loop, just after any timer that is due, as after a freeze."""
    loop = asyncio.get_running_loop()
    watching = asyncio.create_task(link.watch(b"", watcher))
    loop.call_soon(loop.call_later, 0, lambda: [link._receive(reply) for reply in replies])
    return await watching


async def test_frames_that_come_with_the_answer_reach_the_watcher(link):
    watcher = Mock()

    await watch_and_receive(link, watcher, [GRANTED, *PUSHED])

    watcher.push.assert_called_once_with(b"card", 2)
    watcher.end.assert_called_once_with(pb.WATCH_END_MOVED)


async def test_a_watch_that_timed_out_pushes_nothing_that_its_retry_will_repeat(link, monkeypatch):
    monkeypatch.setattr(client, "_ANSWER_SECONDS", 0)
    watcher = Mock()

    with pytest.raises(Unavailable):
        await watch_and_receive(link, watcher, [GRANTED, *PUSHED])

    assert watcher.mock_calls == []


async def test_each_play_gets_its_own_answer_once(link):
    answers, refusal = [], Conflict("not_your_turn", "It is not your turn.")
    for _ in range(3):
        link.send_play(b"", answers.append)

    for _ in range(2):
        link._receive(pb.Reply(id=2, response=PlayResponse(seq=7).SerializeToString()))
    link._receive(pb.Reply(id=1, refusal=refusal.to_message()))
    await link.close()

    assert [getattr(one, "code", one) for one in answers] == [7, "not_your_turn", "unavailable"]


async def test_a_play_that_is_not_answered_in_time_is_given_up(link, monkeypatch):
    monkeypatch.setattr(client, "_ANSWER_SECONDS", 0.001)
    answers = asyncio.Queue()

    for _ in range(2):
        link.send_play(b"", answers.put_nowait)
        assert isinstance(await answers.get(), Unavailable)


async def test_a_play_that_its_owner_did_not_take_is_sent_again(link, monkeypatch):
    monkeypatch.setattr(router, "_RETRY_SECONDS", 0)
    tables, answer = router.TableRouter(None, None), asyncio.Future()
    request = PlayRequest(table_id="table", card="JS", request_id="one")
    assert not tables.offer_play(request, math.inf, answer.set_result)
    tables._owners[lease_of("table")], tables._links["owner"] = "owner", link

    assert tables.offer_play(request, math.inf, answer.set_result)
    (first,) = await link._calls.take()
    link._receive(pb.Reply(id=first.id, refusal=unavailable("The table").to_message()))
    (second,) = await link._calls.take()
    link._receive(pb.Reply(id=second.id, response=PlayResponse(seq=7).SerializeToString()))

    assert (await answer, second.method, second.request) == (7, "Play", first.request)


async def test_a_batch_holds_many_small_replies_or_a_few_large_ones():
    batches = Batches()
    for size in [100] * 300 + [200_000] * 3:
        batches.put(pb.Reply(frame=b"x" * size))

    assert [len(await batches.take()) for _ in range(2)] == [302, 1]


async def test_only_a_busy_link_waits_to_gather_its_calls(monkeypatch):
    monkeypatch.setattr(asyncio, "sleep", sleep := AsyncMock())
    batches, waits = Batches(gap_seconds=60), []

    for calls in (1, 1, 2, 1):
        for _ in range(calls):
            batches.put(pb.Call())
        await batches.take()
        waits.append(sleep.await_count)

    assert waits == [0, 0, 0, 1]
