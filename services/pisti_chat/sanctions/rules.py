"""What an offence costs: warnings first, then ever longer mutes."""

import math
from typing import Final, NamedTuple

from pisti_contracts.chat_pb2 import ChatStanding
from pisti_moderation.verdicts import Reason
from pisti_platform.refusals import Invalid

MEMORY_MS: Final = 7 * 86_400_000

# By the number of earlier offences. The rules can be wrong, so warnings come cheap.
_MUTE_MINUTES: Final = (0, 0, 0, 5, 30, 240, 1440)
_WARNINGS: Final = _MUTE_MINUTES.count(0)

_WHY: Final = {
    Reason.ABUSE: "abuse",
    Reason.CARD_INFO: "talking about cards in hand",
    Reason.SPAM: "spam",
    Reason.CHEATING: "cheating",
    Reason.OTHER: "breaking the rules",
}


class Sanction(NamedTuple):
    reason: Reason
    # None for a warning.
    until_ms: int | None


def sanction_for(reason: Reason, earlier_offences: int, now_ms: int) -> Sanction:
    minutes = _mute_minutes(earlier_offences)
    return Sanction(reason, now_ms + minutes * 60_000 if minutes else None)


def offences_until_mute(offences: int) -> int:
    return max(_WARNINGS - offences, 0) + 1


def next_mute_minutes(offences: int) -> int:
    return _mute_minutes(max(offences, _WARNINGS))


def blocked(sanction: Sanction, standing: ChatStanding, now_ms: int) -> Invalid:
    if sanction.until_ms is None:
        kind, outcome = "warning", "This is a warning: repeating this leads to a mute."
    else:
        kind, outcome = "mute", f"You are muted for {_minutes(sanction.until_ms - now_ms)} min."
    detail = f"The message was not delivered, because of {_WHY[sanction.reason]}. {outcome}"
    return Invalid(
        "message_blocked",
        detail,
        sanction=kind,
        **sanction._asdict(),
        warnings=standing.warnings,
        offences_until_mute=standing.offences_until_mute,
        next_mute_minutes=standing.next_mute_minutes,
    )


def muted(reason: Reason, until_ms: int, now_ms: int) -> Invalid:
    return Invalid(
        "chat_muted",
        f"You are muted for {_minutes(until_ms - now_ms)} min more, because of {_WHY[reason]}.",
        reason=reason,
        until_ms=until_ms,
        retry_after_seconds=math.ceil((until_ms - now_ms) / 1000),
    )


def _mute_minutes(earlier_offences: int) -> int:
    return _MUTE_MINUTES[min(earlier_offences, len(_MUTE_MINUTES) - 1)]


def _minutes(span_ms: int) -> int:
    return max(0, math.ceil(span_ms / 60_000))
