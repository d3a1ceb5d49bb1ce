"""The calls for the lobby."""

from collections.abc import Callable
from typing import Final

from pisti_contracts import lobby_pb2 as pb
from pisti_matchmaking.lobby import attendance, counts, open_rooms
from pisti_matchmaking.lobby.shared_count import SharedCount
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.gate import ids_among
from pisti_platform.ids import is_id
from pisti_platform.refusals import invalid_field
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database

_LONGEST_NAME: Final = 100


class LobbyApi:
    def __init__(self, runtime: Runtime, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now
        self._count = SharedCount(
            lambda: database.read(counts.count, now()), runtime.clock, runtime.tasks
        )

    async def note_attendance(self, request: pb.NoteAttendanceRequest) -> pb.NoteAttendanceResponse:
        if len(request.gateway) > _LONGEST_NAME or not request.gateway.isprintable():
            raise invalid_field("gateway", f"must be up to {_LONGEST_NAME} printable characters")
        tables = {one.account_id: one.table_id for one in request.present}
        present_ids = ids_among("present", list(tables))
        is_vouched = await self._database.write(
            attendance.note,
            self._now(),
            request.gateway,
            {one: tables[one] if is_id(tables[one]) else "" for one in present_ids},
            ids_among("gone_account_ids", request.gone_account_ids),
            is_first=request.is_first,
            vouches_for=request.vouches_for if request.HasField("vouches_for") else None,
        )
        return pb.NoteAttendanceResponse(is_vouched=is_vouched)

    async def get_lobby(self, request: pb.GetLobbyRequest) -> pb.GetLobbyResponse:
        return pb.GetLobbyResponse(lobby=await self._count.current())

    async def list_open_rooms(self, request: pb.ListOpenRoomsRequest) -> pb.ListOpenRoomsResponse:
        return await self._database.read(open_rooms.listed, request)

    async def forget_lapsed_attendance(self) -> None:
        if await self._database.read(attendance.has_lapsed, self._now()):
            await self._database.write(attendance.forget_lapsed, self._now())
