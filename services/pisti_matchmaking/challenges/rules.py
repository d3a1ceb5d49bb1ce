"""Who may be challenged, how often, and for how long a challenge waits."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from pisti_contracts.table_pb2 import GetSeatingResponse
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_platform.calendar import DAY_MS, HOUR_MS
from pisti_platform.clock_steps import is_before_a_step_back
from pisti_platform.refusals import Conflict, Limited, invalid_field

PLAYERS: Final = 2
MOST_WAITING: Final = 5
MOST_AN_HOUR: Final = 60
# So many that one player does not accept, within the span. A stranger is spared for longer.
MOST_UNACCEPTED: Final = 3
_FRIEND_SPAN_MS: Final = 600_000
_OPPONENT_SPAN_MS: Final = DAY_MS


class Status(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    MAINTENANCE = "maintenance"


class Addressee(NamedTuple):
    """A person, or a bot that passes for one. The other field is empty."""

    recipient_id: str
    bot_name: str = ""


class Challenge(NamedTuple):
    challenge_id: str
    sender_id: str
    session_id: str | None
    recipient_id: str
    bot_name: str
    # None between friends.
    met_at_table_id: str | None
    rules: str
    target: int
    at_ms: int
    until_ms: int
    status: str
    # Whether the recipient is shown it. The sender never learns this.
    is_delivered: bool
    table_id: str | None = None

    @property
    def addressee(self) -> Addressee:
        return Addressee(self.recipient_id, self.bot_name)

    @property
    def wish(self) -> Wish:
        return Wish(self.session_id, self.at_ms)

    def status_at(self, now_ms: int) -> str:
        """It expires by the clock, however late the sweep comes."""
        is_over = now_ms >= self.until_ms or is_before_a_step_back(self.at_ms, now_ms)
        return Status.EXPIRED if self.status == Status.WAITING and is_over else self.status

    def waits_at(self, now_ms: int) -> bool:
        return self.status_at(now_ms) == Status.WAITING

    def has_terms_of(self, other: "Challenge") -> bool:
        return (self.rules, self.target) == (other.rules, other.target)


def opponent_at(table: GetSeatingResponse, seat: int, sender_id: str, moment: Moment) -> Addressee:
    """Who sat there. The refusals are the same for a person and for an unmarked bot."""
    account_ids = [one.account_id for one in table.spec.seats]
    bot_names = dict(enumerate(table.bot_names))
    if seat not in range(len(account_ids)) or account_ids[seat] == sender_id:
        raise invalid_field("seat", "must be another player's seat at this table")
    if not (account_ids[seat] or bot_names.get(seat)):
        raise invalid_field("seat", "is a bot's. To play a bot, start a practice")
    days = moment.settings.recent_opponent_days
    met_at_ms = table.outcome.ended_at_ms or moment.now_ms
    if max(0, moment.now_ms - met_at_ms) >= days * DAY_MS:
        detail = f"You can challenge those whom you have played in the last {days} days."
        raise Conflict("not_a_recent_opponent", detail)
    return Addressee(account_ids[seat]) if account_ids[seat] else Addressee("", bot_names[seat])


def require_not_pestering(new: Challenge, earlier: Sequence[Challenge]) -> None:
    """`earlier` are the sender's, oldest first. Whether they were delivered does not count."""
    now_ms = new.at_ms
    earlier = [one for one in earlier if not is_before_a_step_back(one.at_ms, now_ms)]
    unaccepted: list[int] = []
    for one in earlier:
        if one.addressee == new.addressee:
            unaccepted = [] if one.status == Status.ACCEPTED else [*unaccepted, one.at_ms]
    span_ms = _OPPONENT_SPAN_MS if new.met_at_table_id else _FRIEND_SPAN_MS
    if seconds := _wait_seconds([at_ms + span_ms for at_ms in unaccepted], MOST_UNACCEPTED, now_ms):
        detail = "You have challenged this player several times. Give them a while."
        raise Limited("challenged_too_often", detail, retry_after_seconds=seconds)

    waiting = [one for one in earlier if one.waits_at(now_ms) and one.addressee != new.addressee]
    if seconds := max(
        _wait_seconds([one.until_ms for one in waiting], MOST_WAITING, now_ms),
        _wait_seconds([one.at_ms + HOUR_MS for one in earlier], MOST_AN_HOUR, now_ms),
    ):
        detail = f"You may have {MOST_WAITING} challenges waiting, and send {MOST_AN_HOUR} an hour."
        raise Limited("too_many_challenges", detail, retry_after_seconds=seconds)


def _wait_seconds(counted_until_ms: Sequence[int], most: int, now_ms: int) -> int:
    """How long until fewer than `most` are counted."""
    if len(counted_until_ms) < most:
        return 0
    return max(0, math.ceil((sorted(counted_until_ms)[-most] - now_ms) / 1000))
