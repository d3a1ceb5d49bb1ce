"""Builds the moderator for the first line, not at start-up, and off the event loop."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pisti_moderation.verdicts import Judgement

if TYPE_CHECKING:
    from pisti_moderation.moderator import Moderator


class LazyModerator:
    def __init__(self, added_words: Sequence[str]) -> None:
        self._added_words = added_words
        self._building = asyncio.Lock()
        self._moderator: Moderator | None = None

    async def judge(self, line: str, in_hand: bool) -> Judgement:
        async with self._building:
            self._moderator = self._moderator or await asyncio.to_thread(self._build)
        return self._moderator.judge(line, in_hand=in_hand)

    def _build(self) -> "Moderator":
        from pisti_moderation.moderator import Moderator

        return Moderator(self._added_words)
