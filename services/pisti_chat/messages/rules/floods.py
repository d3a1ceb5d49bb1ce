"""Too many messages, or the same one too often."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from pisti_moderation import letters
from pisti_moderation.verdicts import Reason
from pisti_platform.clock_steps import is_before_a_step_back
from pisti_platform.refusals import Invalid

MOST_MESSAGES: Final = 8
MESSAGES_WINDOW_MS: Final = 10_000
MOST_REPEATS: Final = 3
REPEATS_WINDOW_MS: Final = 30_000


class Said(NamedTuple):
    words: str
    at_ms: int


def refuse_flood(earlier: Sequence[Said], new: Said, *, limit_rate: bool) -> None:
    """`earlier` is what the same account said lately, newest first."""
    earlier = [said for said in earlier if not is_before_a_step_back(said.at_ms, new.at_ms)]
    gist = _gist(new)
    repeats = [said for said in earlier if _gist(said) == gist]
    free_at_ms = max(
        _free_at_ms(earlier, MOST_MESSAGES, MESSAGES_WINDOW_MS) if limit_rate else 0,
        _free_at_ms(repeats, MOST_REPEATS, REPEATS_WINDOW_MS),
    )
    if free_at_ms > new.at_ms:
        seconds = math.ceil((free_at_ms - new.at_ms) / 1000)
        detail = f"You are writing too fast or repeating yourself. Try again in {seconds} s."
        raise Invalid("chat_flood", detail, reason=Reason.SPAM, retry_after_seconds=seconds)


def _gist(said: Said) -> str:
    """Another case, spacing or punctuation makes no new message."""
    return "".join(filter(str.isalnum, letters.fold(letters.lower(said.words)))) or said.words


def _free_at_ms(earlier: Sequence[Said], most: int, window_ms: int) -> int:
    return earlier[most - 1].at_ms + window_ms if len(earlier) >= most else 0
