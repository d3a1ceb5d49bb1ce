"""SupportService: the gRPC calls for writing to support, and for listing and answering."""

from pisti_contracts import support_pb2 as pb
from pisti_integrity.disputes.store import ANSWERED, OPEN
from pisti_integrity.players import Players
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_integrity.support import store
from pisti_integrity.texts import identifier, one_of, prose
from pisti_platform.ids import is_id
from pisti_platform.paging import serial


class SupportApi:
    def __init__(self, auth: StaffAuth, players: Players, most_open: int) -> None:
        self._auth = auth
        self._database = auth.database
        self._players = players
        self._most_open = most_open

    async def write_to_support(
        self, request: pb.WriteToSupportRequest
    ) -> pb.WriteToSupportResponse:
        account_id, text = identifier(request.account_id), prose(request.text, "text")
        opened = await self._database.write(
            store.open_one, account_id, text, self._auth.clock.now_ms(), self._most_open
        )
        return pb.WriteToSupportResponse(request=opened)

    async def list_own_support_requests(
        self, request: pb.ListOwnSupportRequestsRequest
    ) -> pb.ListOwnSupportRequestsResponse:
        found, cursor = await self._database.read(
            store.listed, store.ALL, identifier(request.account_id), request.page
        )
        own = [one.request for one in found]
        return pb.ListOwnSupportRequestsResponse(requests=own, next=cursor)

    async def list_support_requests(
        self, request: pb.ListSupportRequestsRequest
    ) -> pb.ListSupportRequestsResponse:
        account_id = identifier(request.account_id)
        # What is no id may be a name, and so is kept out of the trail.
        subject = account_id if is_id(account_id) else ""
        async with self._auth.acting(request.token, "list_support_requests", subject):
            status = one_of(request.status or OPEN, (OPEN, ANSWERED, store.ALL), "status")
            found, cursor = await self._database.read(
                store.listed, status, account_id or None, request.page
            )
            await self._players.name([one.player for one in found])
            return pb.ListSupportRequestsResponse(requests=found, next=cursor)

    async def answer_support_request(
        self, request: pb.AnswerSupportRequestRequest
    ) -> pb.AnswerSupportRequestResponse:
        request_id = request.request_id.strip()
        # The trail's subject is the player, so that a search for them finds the answer.
        account_id = await self._database.read(store.writer_of, request_id)
        async with self._auth.acting(
            request.token,
            "answer_support_request",
            account_id,
            request_id=serial(request_id),
            replace=request.replace,
        ) as member:
            answered = await self._database.write(
                store.answer,
                request_id,
                prose(request.answer, "answer"),
                member.username,
                self._auth.clock.now_ms(),
                replace=request.replace,
            )
            await self._players.name([answered.player])
            return pb.AnswerSupportRequestResponse(request=answered)
