import asyncio
from functools import partial
from itertools import pairwise

import pytest
from prometheus_client import REGISTRY

from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_platform.bus.consumer import Consumer
from pisti_platform.storage import dead_letters, outbox
from tests.libs.platform.notes import announce, read_notes, take_note
from tests.support.clock import ManualClock
from tests.support.system import settle


class Scene:
    def __init__(self, database, envelopes):
        self.database = database
        self.envelopes = envelopes
        self.clock = ManualClock()

    def consumer(self, effect=take_note):
        consumer = Consumer("reader", self.database, self.clock)
        consumer.on(SessionEnded, effect)
        return consumer

    async def advance(self, seconds):
        await self.clock.advance(seconds, partial(settle, [self.database]))

    async def notes(self):
        return await self.database.read(read_notes)

    async def dead_letters(self):
        return await self.database.read(dead_letters.read_all)


@pytest.fixture
async def scene(either_url, open_database, logged):
    database = await open_database("accounts", either_url)
    await database.write(announce, "key", "a", "b", "c")
    return Scene(database, await database.read(outbox.read_after, "accounts", {}))


async def test_repeated_delivery_has_its_effect_once(scene):
    a, b, c = scene.envelopes

    for batch in ([a, b], [a], [b, b, c, a], [c]):
        await scene.consumer().deliver("accounts", batch)

    assert await scene.notes() == ["a", "b", "c"]


async def test_replicas_that_hold_the_same_records_have_the_effect_once(scene):
    await asyncio.gather(*(scene.consumer().deliver("accounts", scene.envelopes) for _ in range(8)))

    assert await scene.notes() == ["a", "b", "c"]


async def test_a_commit_whose_answer_was_lost_is_not_repeated(scene):
    scene.database.loses_answers = True
    delivering = asyncio.create_task(scene.consumer().deliver("accounts", scene.envelopes))
    await scene.advance(1)

    scene.database.loses_answers = False
    await scene.advance(5)

    await delivering
    assert await scene.notes() == ["a", "b", "c"]


async def test_an_outage_is_waited_out_and_dead_letters_nothing(scene):
    scene.database.is_down = True
    delivering = asyncio.create_task(scene.consumer().deliver("accounts", scene.envelopes))
    await scene.advance(600)

    scene.database.is_down = False
    await scene.advance(5)

    await delivering
    assert (await scene.notes(), await scene.dead_letters()) == (["a", "b", "c"], [])


async def test_a_poison_event_is_retried_ever_more_slowly_and_then_set_aside(scene, logged):
    tried_at_ms = []

    def choke_on_b(transaction, event):
        take_note(transaction, event)
        if event.session_id == "b":
            tried_at_ms.append(scene.clock.now_ms())
            raise ValueError("poison")

    delivering = asyncio.create_task(
        scene.consumer(choke_on_b).deliver("accounts", scene.envelopes)
    )
    await scene.advance(2)
    await delivering

    waits = [later - earlier for earlier, later in pairwise(tried_at_ms[1:])]
    assert waits == [100, 200, 400, 800]
    assert await scene.notes() == ["a", "c"]
    [letter] = await scene.dead_letters()
    assert (letter.record, letter.error) == (
        scene.envelopes[1].SerializeToString(),
        "ValueError('poison')",
    )
    assert logged.pop()["event"] == "event was dead-lettered"


async def test_the_other_shards_of_a_batch_do_not_wait_for_a_poison_event(scene, logged):
    def choke_on_b(transaction, event):
        take_note(transaction, event)
        if event.session_id == "b":
            raise ValueError("poison")

    await scene.database.write(announce, "other", "d", "e")
    envelopes = await scene.database.read(outbox.read_after, "accounts", {})
    others = [one for one in envelopes if one not in scene.envelopes]
    delivering = asyncio.create_task(
        scene.consumer(choke_on_b).deliver("accounts", scene.envelopes + others)
    )
    await scene.advance(0.05)

    assert sorted(await scene.notes()) == ["a", "d", "e"]
    await scene.advance(2)
    await delivering
    assert sorted(await scene.notes()) == ["a", "c", "d", "e"]
    assert logged.pop()["event"] == "event was dead-lettered"


async def test_events_after_a_gap_wait_until_it_is_filled(scene, logged):
    consumer = scene.consumer()

    await consumer.deliver("accounts", scene.envelopes[::2])

    assert (logged.pop()["event"], await scene.notes()) == ("events are missing", ["a"])
    assert "pisti republish-events" in consumer.problem
    await consumer.deliver("accounts", scene.envelopes)
    assert (await scene.notes(), consumer.problem) == (["a", "b", "c"], None)


async def poison(scene, logged):
    def choke_on_b(transaction, event):
        take_note(transaction, event)
        if event.session_id == "b":
            raise ValueError("poison")

    delivering = asyncio.create_task(
        scene.consumer(choke_on_b).deliver("accounts", scene.envelopes)
    )
    await scene.advance(2)
    await delivering
    logged.clear()
    return scene.consumer(choke_on_b)


async def test_a_marked_dead_letter_has_its_effect_once_however_many_replicas_try(scene, logged):
    await poison(scene, logged)
    await scene.consumer().resend_marked()
    assert await scene.notes() == ["a", "c"]

    await scene.database.write(dead_letters.mark, *await scene.dead_letters())
    await asyncio.gather(*(scene.consumer().resend_marked() for _ in range(4)))

    assert (await scene.notes(), await scene.dead_letters()) == (["a", "c", "b"], [])


async def test_a_dead_letter_that_fails_again_is_kept_and_waits_for_a_new_mark(scene, logged):
    still_choking = await poison(scene, logged)
    [letter] = await scene.dead_letters()
    await scene.database.write(dead_letters.mark, letter)

    await still_choking.resend_marked()

    assert (await scene.notes(), await scene.dead_letters()) == (["a", "c"], [letter])
    assert logged.pop()["event"] == "event was dead-lettered"


async def test_the_lag_is_the_age_of_the_event_in_hand(scene):
    def lag():
        labels = {"consumer": "reader", "source": "accounts"}
        return REGISTRY.get_sample_value("pisti_consumer_lag_seconds", labels)

    scene.envelopes[0].at_ms -= 3_600_000
    scene.database.is_down = True
    delivering = asyncio.create_task(scene.consumer().deliver("accounts", scene.envelopes))
    await scene.advance(1)
    assert lag() >= 3600

    scene.database.is_down = False
    await scene.advance(5)
    await delivering
    assert lag() == 0
