"""The operator's settings for matchmaking."""

from typing import Annotated

from pydantic import Field

from pisti_platform.settings import Seconds, Settings, Switch, Word
from pisti_strategy.levels import Level

Stake = Annotated[int, Field(ge=1, le=1_000_000_000)]


class MatchmakingSettings(Settings):
    bot_fill_seconds: Seconds = 6
    """How long a ticket waits for people before bots take the empty seats."""
    bot_level: Annotated[Level, Word] = Level.MEDIUM
    """The bots' level at unstaked tables, unless the player or the host chooses one."""
    rating_window: float = Field(3, ge=0, allow_inf_nan=False)
    """The gap in rating that a new ticket accepts. It widens by as much each second."""
    any_rating_seconds: float = Field(5, ge=0, le=9)
    """After this wait a ticket accepts any rating. The bound ensures that enough tickets are always
    seated within 10 s."""
    ticket_lapse_seconds: Seconds = 90
    """How long a ticket lasts without being polled."""
    room_lapse_seconds: Seconds = 1800
    """How long a place in a room lasts without being polled. It is long because a phone stops
    polling while the host sends the link."""
    rematch_seconds: Seconds = 120
    """How long a rematch is on offer."""
    challenge_seconds: Seconds = 120
    """How long a challenge waits for its answer."""
    recent_opponent_days: int = Field(7, ge=0, le=365)
    """For how long after a match its players can challenge each other. With 0 only friends can."""
    early_leave_wait_seconds: Seconds = 60
    """The first wait to queue, for a player who keeps leaving tables before the deal."""

    stake_kahvehane: Stake = 500
    """The stake in Kahvehane."""
    stake_kapalicarsi: Stake = 2_500
    """The stake in Kapalıçarşı."""
    stake_saray_bahcesi: Stake = 10_000
    """The stake in Saray Bahçesi."""
    stake_has_oda: Stake = 50_000
    """The stake in Has Oda."""
    stake_divan_i_humayun: Stake = 250_000
    """The stake in Divan-ı Hümayun."""
    stakes_to_sit: int = Field(10, ge=1, le=1000)
    """The free balance that a player needs to join a lounge, counted in stakes."""
    same_opponent_matches: int = Field(3, ge=1)
    """How many staked Tekli matches two players may play against each other in the window."""
    same_opponent_seconds: Seconds = 86_400
    """The length of that window."""
    keep_friends_apart: Switch = True
    """`off` lets friends share a lounge's table, as in a private club. Blocks still apply."""
    former_friend_hours: int = Field(168, ge=0, le=87_600)
    """How long former friends are still kept apart in lounges."""
