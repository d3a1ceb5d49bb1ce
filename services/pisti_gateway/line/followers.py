"""Finds the watches of one view that show somebody else's thing, such as a friend's presence.

An index from each friend to the lines that show them would take more memory than the lines do.
So each watch keeps eight bytes for a subject, and one pass over the watches serves many changes.
"""

from array import array
from collections.abc import Iterable
from typing import Final

from pisti_gateway.line.paced import Paced
from pisti_gateway.line.reads import Priority, Reads
from pisti_gateway.line.view import View
from pisti_gateway.line.watches import Watch
from pisti_platform.clock import Clock

# The longer a pass takes, the more changes it waits for.
_WATCHES_A_MS_OF_GAP: Final = 4
_FEW_WATCHES: Final = 50
_LONGEST_GAP_MS: Final = 500


class Followers:
    def __init__(self, view: View, reads: Reads, clock: Clock) -> None:
        self._view = view
        self._reads = reads
        self._subjects: dict[Watch, array[int]] = {}
        self._changed: set[int] = set()
        self._pass = Paced(clock, self._gap_ms, self._find)

    def note(self, watch: Watch, subjects: Iterable[str]) -> None:
        if hashes := array("q", [hash(subject) for subject in subjects]):
            self._subjects[watch] = hashes
        else:
            self.forget(watch)

    def forget(self, watch: Watch) -> None:
        self._subjects.pop(watch, None)

    def changed(self, *subjects: str) -> None:
        if self._subjects or self._reads.under_way(self._view):
            self._changed.update(map(hash, subjects))
            self._pass.ask()

    async def _find(self) -> None:
        changed, self._changed = self._changed, set()
        for watch, subjects in self._subjects.items():
            if not changed.isdisjoint(subjects):
                watch.follow_change()
        # What these will follow is not known yet, and they may have read it before it changed.
        for job in self._reads.under_way(self._view):
            self._reads.ask(job, Priority.ROUTINE)

    def _gap_ms(self) -> int:
        beyond_few = max(0, len(self._subjects) - _FEW_WATCHES)
        return min(beyond_few // _WATCHES_A_MS_OF_GAP, _LONGEST_GAP_MS)
