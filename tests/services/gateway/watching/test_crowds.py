"""A crowd shares one watch and one read of the blocks, and nothing is lost in between."""

import asyncio
from types import SimpleNamespace

import pytest

from pisti_contracts.chat_pb2 import ListBlocksAroundResponse, PlayerBlocked
from pisti_contracts.profiles_pb2 import ListVisibilitiesResponse
from pisti_contracts.table_link_pb2 import WATCH_END_MOVED, WatchResponse
from pisti_contracts.table_pb2 import OnlookerView
from pisti_gateway.auth.sessions import Identity
from pisti_gateway.watching.galleries import Galleries
from pisti_gateway.watching.onlooker import Onlooker
from pisti_gateway.watching.permissions import Permissions
from pisti_gateway.watching.rules import may_watch
from pisti_gateway.websocket.connection import text_frame
from pisti_platform.refusals import Unavailable
from pisti_platform.tasks import Tasks
from tests.support.clock import ManualClock

SEATED = ("ada", "can")


class Table:
    def __init__(self):
        self.watchers = []
        self.seq = 7

    async def watch(self, _, watcher):
        await asyncio.sleep(0)
        self.watchers.append(watcher)
        answer = WatchResponse(onlooker_view=OnlookerView(seq=self.seq))
        return answer, lambda: self.watchers.remove(watcher)

    def push(self, frame, *, is_numbered=True):
        self.seq += is_numbered
        for watcher in self.watchers:
            watcher.push(frame, self.seq)


class Wire:
    def __init__(self):
        self.sent = b""
        self.closed_with = None

    def send(self, frame):
        self.sent += text_frame(frame)

    def send_encoded(self, frames):
        self.sent += frames

    def close(self, code):
        self.closed_with = code


class Gateway:
    def __init__(self):
        self.table, self.tasks = Table(), Tasks()
        limits = SimpleNamespace(onlookers_in_all=30)
        self.galleries = Galleries(self.table, None, limits, self.tasks)

    async def join(self):
        onlooker = Onlooker(Identity("onlooker", "", 0), 0)
        await self.galleries.add(onlooker, "table", SEATED)
        return onlooker

    async def watch(self):
        onlooker = await self.join()
        onlooker.begin(Wire(), b"state", self.table.seq)
        return onlooker


def encoded(*frames):
    return b"".join(map(text_frame, frames))


async def test_a_crowd_shares_one_watch_and_a_play_writes_to_no_socket():
    gateway = Gateway()
    crowd = await asyncio.gather(*(gateway.watch() for _ in range(30)))
    assert len(gateway.table.watchers) == 1

    gateway.table.push(b"card")

    assert {one.connection.sent for one in crowd} == {encoded(b"state")}
    await gateway.tasks.finish()
    assert {one.connection.sent for one in crowd} == {encoded(b"state", b"card")}
    with pytest.raises(Unavailable):
        await gateway.join()
    for onlooker in crowd:
        gateway.galleries.remove(onlooker)
    assert gateway.table.watchers == []


@pytest.mark.parametrize("is_written_first", [False, True])
async def test_a_newcomer_gets_only_what_their_first_state_does_not_hold(is_written_first):
    gateway = Gateway()
    table, onlooker = gateway.table, await gateway.join()
    table.push(b"old clock", is_numbered=False)
    table.push(b"old card")
    state_seq = table.seq
    table.push(b"clock", is_numbered=False)
    table.push(b"card")
    if is_written_first:
        await gateway.tasks.finish()

    onlooker.begin(Wire(), b"state", state_seq)
    await gateway.tasks.finish()

    assert onlooker.connection.sent == encoded(b"state", b"clock", b"card")


async def test_when_the_table_moves_the_last_frames_go_out_and_a_newcomer_watches_afresh():
    gateway = Gateway()
    before = await gateway.watch()
    gateway.table.push(b"card")
    gateway.table.watchers.pop().end(WATCH_END_MOVED)

    after = await gateway.watch()
    gateway.table.push(b"next card")
    await gateway.tasks.finish()

    assert vars(before.connection) == {"sent": encoded(b"state", b"card"), "closed_with": 1012}
    assert vars(after.connection) == {"sent": encoded(b"state", b"next card"), "closed_with": None}


class Services:
    """Accounts and chat. Chat's answer waits until it is let through."""

    def __init__(self):
        self.blocks, self.reads = [], 0
        self.has_read, self.may_answer = asyncio.Event(), asyncio.Event()
        self.permissions = Permissions(self, None, self, ManualClock())

    async def list_visibilities(self, _):
        return ListVisibilitiesResponse()

    async def list_blocks_around(self, _):
        answer = ListBlocksAroundResponse(blocks=self.blocks)
        self.reads += 1
        self.has_read.set()
        await self.may_answer.wait()
        return answer


async def test_a_crowd_shares_one_read_of_the_blocks():
    services = Services()
    asking = asyncio.gather(*(services.permissions.wishes_of(SEATED) for _ in range(30)))
    await services.has_read.wait()

    services.may_answer.set()

    assert all(may_watch("deniz", wishes) for wishes in await asking)
    assert services.reads == 1


async def test_a_block_that_is_made_during_the_read_is_not_missed():
    services = Services()
    asking = asyncio.create_task(services.permissions.wishes_of(SEATED))
    await services.has_read.wait()

    services.blocks.append(PlayerBlocked(account_id="ada", blocked_account_id="deniz"))
    services.permissions.forget("ada")
    services.may_answer.set()

    assert not may_watch("deniz", await asking)
