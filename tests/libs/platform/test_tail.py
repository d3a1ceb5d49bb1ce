"""How a consumer in one process gets its events, and how often."""

import asyncio
from functools import partial

import pytest

from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_platform.bus import pacing, tail
from pisti_platform.bus.pacing import BURST, PROMPT, SOON, Pacer
from pisti_platform.bus.tail import Tail
from pisti_platform.ids import SHARDS
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox
from pisti_platform.tasks import Tasks
from tests.libs.platform.notes import announce
from tests.support.clock import ManualClock
from tests.support.system import settle


class Follower:
    def __init__(self, database, gap_seconds=0):
        self.clock = ManualClock()
        self.batches = []
        self.may_go_on = asyncio.Event()
        self.may_go_on.set()
        self.settle = partial(settle, [database])
        wanted = {SessionEnded.DESCRIPTOR.full_name}
        self.tail = Tail(database, range(SHARDS), wanted, gap_seconds, self.clock, self._take)

    async def heard(self):
        await self.settle()
        envelopes = (one for batch in self.batches for one in batch)
        return [SessionEnded.FromString(one.payload).session_id for one in envelopes]

    async def _take(self, batch):
        self.batches.append(batch)
        await self.may_go_on.wait()


@pytest.fixture
async def database(open_database):
    return await open_database("accounts", None)


@pytest.fixture
async def follow(database):
    async def start(**options):
        follower = Follower(database, **options)
        tasks.spawn(follower.tail.follow({}))
        await follower.settle()
        return follower

    tasks = Tasks()
    yield start
    await tasks.cancel()


async def announce_unheard(database, *event):
    database.loses_answers = True
    with pytest.raises(Unavailable):
        await database.write(announce, *event)
    database.loses_answers = False


async def test_events_come_from_their_commit_just_as_the_outbox_has_them(
    database, follow, monkeypatch
):
    follower, read_after = await follow(), outbox.read_after
    monkeypatch.delattr(outbox, "read_after")

    await database.write(lambda work: [announce(work, key, "1", "2") for key in "abc"])
    await follower.settle()

    assert follower.batches == [await database.read(read_after, "accounts", {})]


async def test_an_event_that_nobody_was_told_of_comes_before_the_next_of_its_key(database, follow):
    follower = await follow()
    await announce_unheard(database, "a", "unheard")

    await database.write(announce, "a", "next")

    assert await follower.heard() == ["unheard", "next"]


async def test_an_event_that_nobody_was_told_of_is_found_by_a_later_look(database, follow):
    follower = await follow()
    await announce_unheard(database, "a", "unheard")
    follower.clock.jump(5)

    await database.write(announce, "b", "elsewhere")

    assert sorted(await follower.heard()) == ["elsewhere", "unheard"]


async def test_a_consumer_that_falls_far_behind_reads_the_outbox_in_batches(database, follow):
    follower, texts = await follow(), [str(number) for number in range(tail.MOST_HELD + 1)]
    follower.may_go_on.clear()
    await database.write(announce, "a", "first")
    await follower.settle()

    await database.write(announce, "a", *texts)
    follower.may_go_on.set()

    assert await follower.heard() == ["first", *texts]
    assert max(map(len, follower.batches)) == outbox.BATCH_PER_SHARD


async def test_after_a_burst_of_batches_events_wait_for_the_gap(database, follow, monkeypatch):
    monkeypatch.setattr(pacing, "BURST", 2)
    follower = await follow(gap_seconds=3600)

    for text in "abcd":
        await database.write(announce, "key", text)
        await follower.settle()

    assert (await follower.heard(), follower.tail.is_idle) == (["a", "b"], False)


def test_batches_go_at_once_after_a_quiet_spell_and_a_gap_apart_under_load():
    pacer, now, waits = Pacer(0.5), 100.0, []

    for pause in [0] * (BURST + 2) + [BURST * 0.5] + [0] * BURST:
        now += pause
        waits.append(pacer.wait_seconds(now))
        now += waits[-1]
        pacer.note_batch(now)

    assert waits == [0] * BURST + [0.5, 0.5] + [0] * BURST + [0.5]


@pytest.mark.parametrize(("gap", "wait"), [(PROMPT, 0), (SOON, SOON)])
def test_after_a_crowds_batch_only_what_a_player_waits_for_goes_at_once(gap, wait):
    pacer = Pacer(gap)

    pacer.note_batch(100.0, events=50)

    assert pacer.wait_seconds(100.0) == wait
