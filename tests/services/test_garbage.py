import asyncio
import gc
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
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda _, do: timers.append(do))
        garbage.collect_in_small_steps()
        knot = weakref.ref(Knot())
        assert knot()

        timers.pop()()

    assert (knot(), len(timers)) == (None, 1)
