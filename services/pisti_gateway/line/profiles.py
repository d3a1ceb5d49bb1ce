"""Keeps a watched profile fresh.

A frame is sent only if the profile differs. One that came again the same would tell that its
player had done something, and for a closed profile, that there is a player behind it.
"""

from typing import TYPE_CHECKING, Any, Final

from google.protobuf.message import Message

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import AccountChanged
from pisti_contracts.league_pb2 import MatchCounted, WeekPlaced
from pisti_contracts.membership_pb2 import VipChanged, VipRanOut
from pisti_contracts.names_pb2 import AccountRenamed
from pisti_contracts.profiles_pb2 import ProfileChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.tournaments_pb2 import TournamentEntryChanged
from pisti_gateway.line.watches import Watch
from pisti_platform.bus.interface import Bus
from pisti_platform.refusals import NotFound, Refusal

if TYPE_CHECKING:
    from pisti_gateway.line.followers import Followers

# What a closed profile follows, since we are not told whose it is.
_CLOSED: Final = "closed"
_MAY_OPEN: Final[tuple[type[Message], ...]] = (ProfileChanged, AccountRenamed, BanEnded)
_MAY_CHANGE: Final[tuple[type[Message], ...]] = (
    AccountChanged,
    AccountDeleted,
    BanBegan,
    MatchCounted,
    TournamentEntryChanged,
    VipChanged,
    VipRanOut,
    WeekPlaced,
)


class ProfileWatch(Watch):
    __slots__ = ()

    def follow_change(self) -> None:
        self.check()

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, NotFound) and not self.is_ended:
            self.line.lines.followers(self.view).note(self, [_CLOSED])
        super().refuse(refusal)


def observe(bus: Bus, followers: "Followers") -> None:
    def changed(event: Any) -> None:
        followers.changed(event.account_id)

    def opened(event: Any) -> None:
        followers.changed(event.account_id, _CLOSED)

    for kind in _MAY_CHANGE:
        bus.observe(kind, changed)
    for kind in _MAY_OPEN:
        bus.observe(kind, opened)
