import asyncio
import gc
import sys
import weakref

from pisti_wiring.run import garbage


class Knot:
    def __init__(self):
        self.itself = self


async def test_young_garbage_goes_although_the_number_of_objects_does_not_grow(monkeypatch):
    timers = []
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda *call: timers.append(call))
        garbage.collect_in_small_steps()
        knot = weakref.ref(Knot())
        assert knot()

        _, collect = timers.pop(0)
        collect()

    assert (knot(), [call[0] for call in timers]) == (None, [60, 0.1])


def test_old_garbage_waits_until_memory_has_grown_by_half_from_its_lowest(monkeypatch):
    full_ones, fewest = [], 100
    monkeypatch.setattr(gc, "collect", lambda: full_ones.append(blocks))

    for blocks in (100, 149, 150, 200, 80, 119, 120, 120):
        monkeypatch.setattr(sys, "getallocatedblocks", lambda now=blocks: now)
        fewest = garbage.collect_if_grown(fewest)

    assert full_ones == [150, 120]
