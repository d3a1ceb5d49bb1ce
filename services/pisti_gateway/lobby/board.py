"""This gateway's copy of the lobby: the counts, and the first page of the open rooms."""

from collections.abc import Sequence
from typing import Final

from pisti_contracts import lobby_pb2 as pb
from pisti_contracts.interfaces import LobbyService
from pisti_gateway.http import answers
from pisti_gateway.http.schemas import Shape
from pisti_gateway.lobby.attendance import Attendance
from pisti_gateway.lobby.shared_read import SharedRead
from pisti_gateway.player_names import Names
from pisti_platform.clock import Clock

_FRESH_MS: Final = 1000
_FRESH_MS_A_PERSON: Final = 1
_FRESH_IN_A_CROWD_MS: Final = 4000


class OpenRooms(Shape):
    """Newest first. A page can be short, or empty, and still have a `next`."""

    rooms: list[pb.OpenRoom]
    next: str | None


class RoomPage:
    """Most viewers may see every room, and share one encoding."""

    def __init__(self, listings: Sequence[pb.Listing], next_cursor: str | None) -> None:
        self._rooms = [(one.room, set(one.hidden_from_account_ids)) for one in listings]
        self._next = next_cursor
        self._seeing_less = {one for _, hidden_from in self._rooms for one in hidden_from}
        self._whole = self._encode("")

    def shown_to(self, account_id: str) -> bytes:
        return self._encode(account_id) if account_id in self._seeing_less else self._whole

    def _encode(self, account_id: str) -> bytes:
        rooms = [room for room, hidden_from in self._rooms if account_id not in hidden_from]
        return answers.encode(OpenRooms(rooms=rooms, next=self._next))


class LobbyBoard:
    def __init__(
        self,
        lobby: LobbyService,
        attendance: Attendance,
        names: Names,
        clock: Clock,
        *,
        keeps_guests_apart: bool,
    ) -> None:
        self.attendance = attendance
        self.keeps_guests_apart = keeps_guests_apart
        self.counts = SharedRead("counts", clock, self._count, self._fresh_ms)
        self.rooms = SharedRead(
            "rooms", clock, lambda: self.read_rooms(pb.ListOpenRoomsRequest()), self._fresh_ms
        )
        self._online = 0
        self._lobby = lobby
        self._names = names

    async def read_rooms(self, request: pb.ListOpenRoomsRequest) -> RoomPage:
        page = await self._lobby.list_open_rooms(request)
        hosts = await self._names.profiles([one.host_id for one in page.listings])
        for listing, host in zip(page.listings, hosts, strict=True):
            if host:
                listing.room.host_name, listing.room.host_frame = host.username, host.frame
                if host.avatar:
                    listing.room.host_avatar = host.avatar
        return RoomPage(page.listings, page.next or None)

    async def _count(self) -> bytes:
        # So that a viewer who has just come is in the count.
        await self.attendance.report()
        lobby = (await self._lobby.get_lobby(pb.GetLobbyRequest())).lobby
        self._online = lobby.online
        return answers.encode(lobby)

    def _fresh_ms(self) -> int:
        """A crowd costs more to count, and its queues fill without anybody looking."""
        return min(max(self._online * _FRESH_MS_A_PERSON, _FRESH_MS), _FRESH_IN_A_CROWD_MS)
