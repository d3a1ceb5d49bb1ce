"""What moderation can say of a line."""

from enum import StrEnum
from typing import Final, NamedTuple


class Verdict(StrEnum):
    ALLOW = "allow"
    # Delivered, and queued for review.
    FLAG = "flag"
    BLOCK = "block"


class Reason(StrEnum):
    ABUSE = "abuse"
    CARD_INFO = "card_info"
    SPAM = "spam"
    # Only players' reports give these two.
    CHEATING = "cheating"
    OTHER = "other"


class Judgement(NamedTuple):
    verdict: Verdict
    reason: Reason | None


ALLOWED: Final = Judgement(Verdict.ALLOW, None)
