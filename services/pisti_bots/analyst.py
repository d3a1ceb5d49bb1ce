"""Analyses a record for the coach, in a worker process."""

from typing import Final

import orjson

from pisti_platform.refusals import Conflict, invalid_field
from pisti_platform.workers import Worker
from pisti_rules.documents import Unreadable
from pisti_rules.record_reader import read_record
from pisti_rules.replay import BrokenRule, replay


def analyse_record(record_json: bytes) -> bytes:
    """The analysis as JSON, one seat a line."""
    # Imported here, so that only the worker loads it.
    from pisti_strategy.coach.analysis import analyse

    try:
        record = read_record(record_json)
        replayed = replay(record)
    except (Unreadable, BrokenRule) as error:
        raise invalid_field("record_json", str(error).encode(errors="replace").decode()) from None
    if replayed.winner is None:
        raise Conflict("match_not_over", "The analysis is given once the match is over.")
    return b"\n".join(map(orjson.dumps, analyse(record, replayed)))


ANALYST: Final = Worker("The coach", analyse_record, niceness=5, give_up_seconds=60)
