"""A caller's end of the table link, with its replies handed in at moments that the test picks."""

import asyncio
from unittest.mock import Mock

import pytest

from pisti_contracts import table_link_pb2 as pb
from pisti_platform.refusals import Unavailable
from pisti_table_link import client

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
