import os
import signal
from dataclasses import replace

import pytest

from pisti_platform.refusals import Conflict, Unavailable
from pisti_platform.workers import Worker


def obey(request):
    match request:
        case b"niceness":
            return str(os.nice(0)).encode()
        case b"refuse":
            raise Conflict("not_yet", "Not yet.", seconds=3)
        case b"fail":
            raise KeyError
        case b"die":
            signal.raise_signal(signal.SIGKILL)
        case b"hang":
            signal.pause()
    return request[::-1]


@pytest.fixture
def worker(monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath), prepend=os.pathsep)
    return Worker("The mirror", obey, niceness=3, give_up_seconds=120)


def test_any_bytes_are_answered_in_order_by_a_nicer_process(worker):
    *answers, niceness = worker.run([b"a\nb", b"", b"\xff!", b"niceness"])
    assert answers == [b"b\na", b"", b"!\xff"]
    assert int(niceness) == min(os.nice(0) + 3, 19)


def test_a_refusal_reaches_the_caller_whole(worker):
    with pytest.raises(Conflict, match="not_yet: Not yet") as refused:
        worker.run([b"refuse"])
    assert refused.value.facts == {"seconds": 3}


@pytest.mark.parametrize("ending", [b"fail", b"die"])
def test_a_process_that_ends_early_gives_no_answers(worker, ending):
    with pytest.raises(Unavailable, match="The mirror is not answering"):
        worker.run([b"answered", ending])


def test_a_process_that_hangs_is_given_up(worker):
    with pytest.raises(Unavailable, match="The mirror is not answering"):
        replace(worker, give_up_seconds=0.5).run([b"hang"])
