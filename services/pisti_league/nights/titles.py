"""Judges a night's title by the rules of chat. They are built for the first title, off the loop."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pisti_platform.refusals import Invalid

if TYPE_CHECKING:
    from pisti_moderation.rules import Rules


class Titles:
    def __init__(self, added_words: Sequence[str]) -> None:
        self._added_words = added_words
        self._building = asyncio.Lock()
        self._rules: Rules | None = None

    async def require_allowed(self, title: str) -> None:
        """Nobody reviews a title, so what chat would only flag is refused too."""
        async with self._building:
            self._rules = self._rules or await asyncio.to_thread(self._build)
        if reason := self._rules.judge(self._rules.read(title), in_hand=False).reason:
            detail = "A title may not be abusive, advertise, or hold a link or a phone number."
            raise Invalid("title_not_allowed", detail, field="name", fault=reason.value)

    def _build(self) -> "Rules":
        from pisti_moderation.rules import Rules

        return Rules(self._added_words)
