"""DisputeService: the gRPC calls for opening, listing and answering disputes."""

from pisti_contracts import disputes_pb2 as pb
from pisti_integrity.cases.logs import Logs
from pisti_integrity.cases.matches import match_not_found
from pisti_integrity.disputes import rules, store
from pisti_integrity.players import Players
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_integrity.texts import identifier, one_of, prose


class DisputeApi:
    def __init__(self, auth: StaffAuth, logs: Logs, players: Players, most_open: int) -> None:
        self._auth = auth
        self._database = auth.database
        self._logs = logs
        self._players = players
        self._most_open = most_open

    async def open_dispute(self, request: pb.OpenDisputeRequest) -> pb.OpenDisputeResponse:
        text, table_id = prose(request.text, "text"), identifier(request.table_id)
        match = await self._logs.match(table_id)
        if request.account_id not in match.account_ids:
            raise match_not_found()
        rules.require_match_over(match.outcome)
        now_ms = self._auth.clock.now_ms()
        dispute = await self._database.write(
            store.open_one, request.account_id, table_id, text, now_ms, self._most_open
        )
        return pb.OpenDisputeResponse(dispute=dispute)

    async def list_own_disputes(
        self, request: pb.ListOwnDisputesRequest
    ) -> pb.ListOwnDisputesResponse:
        found, cursor = await self._database.read(
            store.of_player,
            identifier(request.account_id),
            identifier(request.table_id),
            request.page,
        )
        return pb.ListOwnDisputesResponse(disputes=found, next=cursor)

    async def list_disputes(self, request: pb.ListDisputesRequest) -> pb.ListDisputesResponse:
        async with self._auth.acting(request.token, "list_disputes"):
            statuses = (store.OPEN, store.ANSWERED)
            status = one_of(request.status or store.OPEN, statuses, "status")
            found, cursor = await self._database.read(store.queue, status, request.page)
            await self._players.name([one.player for one in found])
            return pb.ListDisputesResponse(disputes=found, next=cursor)

    async def answer_dispute(self, request: pb.AnswerDisputeRequest) -> pb.AnswerDisputeResponse:
        async with self._auth.acting(
            request.token, "answer_dispute", request.dispute_id, replace=request.replace
        ) as member:
            answered = await self._database.write(
                store.answer,
                request.dispute_id,
                prose(request.answer, "answer"),
                member.username,
                self._auth.clock.now_ms(),
                replace=request.replace,
            )
            await self._players.name([answered.player])
            return pb.AnswerDisputeResponse(dispute=answered)
