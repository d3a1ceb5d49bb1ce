"""The coach over gRPC: a bounded queue of analyses, and a cache of the finished ones."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final

import orjson
from cachetools import LRUCache
from prometheus_client import Histogram
from pydantic import TypeAdapter

from pisti_bots.analyst import ANALYST
from pisti_bots.settings import BotsSettings
from pisti_contracts import bots_pb2 as pb
from pisti_contracts.table_pb2 import UnchosenPlay
from pisti_platform.refusals import Limited, invalid_field
from pisti_strategy.coach.report import Analysis, PlayedBy
from pisti_strategy.coach.totals import excuse

_CACHED_MATCHES: Final = 64
_RETRY_SECONDS: Final = 5
_ANALYSIS: Final = TypeAdapter(Analysis)

ANALYSIS_SECONDS = Histogram(
    "pisti_coach_analysis_seconds", "Time to analyse a match", buckets=(0.25, 0.5, 1, 2, 5, 10)
)


@ANALYSIS_SECONDS.time()
def run_analyst(record_json: bytes) -> list[bytes]:
    """Each seat's analysis as JSON. Blocks."""
    [analysis] = ANALYST.run([record_json])
    return analysis.splitlines()


def _excused(analysis_json: bytes, unchosen: Sequence[UnchosenPlay]) -> bytes:
    if not unchosen:
        return analysis_json
    try:
        played_by = {(one.hand, one.play): PlayedBy(one.by) for one in unchosen}
    except ValueError:
        raise invalid_field("unchosen", "by must be timeout or bot") from None
    return orjson.dumps(excuse(_ANALYSIS.validate_json(analysis_json), played_by))


class CoachApi:
    def __init__(
        self, settings: BotsSettings, analyse: Callable[[bytes], list[bytes]] = run_analyst
    ) -> None:
        self._analyse = analyse
        self._most_running = settings.coach_queue
        self._threads = ThreadPoolExecutor(settings.coach_workers, "coach")
        self._running: dict[bytes, asyncio.Future[list[bytes]]] = {}
        self._finished: LRUCache[bytes, list[bytes]] = LRUCache(_CACHED_MATCHES)

    async def analyse(self, request: pb.AnalyseRequest) -> pb.AnalyseResponse:
        record = request.record_json
        # Shielded, so that a caller who gives up finds the answer on asking again.
        seats = self._finished.get(record) or await asyncio.shield(self._work_on(record))
        if not 0 <= request.seat < len(seats):
            raise invalid_field("seat", f"must be from 0 to {len(seats) - 1}")
        return pb.AnalyseResponse(json=_excused(seats[request.seat], request.unchosen))

    async def stop(self) -> None:
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)

    def _work_on(self, record: bytes) -> asyncio.Future[list[bytes]]:
        if record in self._running:
            return self._running[record]
        if len(self._running) >= self._most_running:
            detail = "The coach has a queue. Try again in a few seconds."
            raise Limited("coach_busy", detail, retry_after_seconds=_RETRY_SECONDS)

        def keep(work: asyncio.Future[list[bytes]]) -> None:
            del self._running[record]
            if not work.cancelled() and work.exception() is None:
                self._finished[record] = work.result()

        work = asyncio.get_running_loop().run_in_executor(self._threads, self._analyse, record)
        work.add_done_callback(keep)
        self._running[record] = work
        return work
