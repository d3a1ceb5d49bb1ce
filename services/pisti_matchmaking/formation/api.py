"""The calls that form a table with no queue or room: practice, rematches and knock-outs."""

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.table_pb2 import MODE_PRACTICE
from pisti_matchmaking.api_base import ApiBase
from pisti_matchmaking.formation import acceptances, practice, rematches, tournament_matches
from pisti_matchmaking.formation.rules import Formation, Off
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.players.gate import check_session_id
from pisti_platform.refusals import Conflict
from pisti_table_link.options import check_options


class FormationApi(ApiBase):
    async def start_practice(self, request: pb.StartPracticeRequest) -> pb.StartPracticeResponse:
        check_options(request.players, request.rules, request.target, request.level)
        await self._gate.admit(request.account_id)
        await self._seating.claim_in_the_way(
            request.account_id, keep_practice=request.keep_practice
        )
        table_id = await self._database.write(practice.start, self._now(), request)
        await self._seating.require_open(table_id)
        return pb.StartPracticeResponse(table_id=table_id)

    async def get_rematch(self, request: pb.GetRematchRequest) -> pb.GetRematchResponse:
        await self._notice_end(request.table_id, request.account_id, is_present=not request.unasked)
        return pb.GetRematchResponse(
            rematch=await self._rematch(request.table_id, request.account_id)
        )

    async def answer_rematch(self, request: pb.AnswerRematchRequest) -> pb.AnswerRematchResponse:
        table_id, account_id = request.table_id, request.account_id
        check_session_id(request.session_id)
        await self._gate.admit(account_id)
        spec = (await self._notice_end(table_id, account_id)).spec
        if request.accept and spec.mode != MODE_PRACTICE:
            await self._gate.admit_among_people(account_id)
        if request.accept and spec.lounge:
            await self._require_admission_to_rematch(table_id, account_id, spec.lounge)
        await self._database.write(rematches.answer, self._now(), request)
        return pb.AnswerRematchResponse(rematch=await self._rematch(table_id, account_id))

    async def seat_tournament_match(
        self, request: pb.SeatTournamentMatchRequest
    ) -> pb.SeatTournamentMatchResponse:
        tournament_matches.check(request)
        for account_id in request.account_ids:
            await self._gate.require_existed(account_id)
            await self._seating.claim_in_the_way(account_id, keep_practice=False)
        moment = self._now()
        seated = await self._database.write(tournament_matches.seat, moment, request, moment.now_ms)
        if seated.table_id:
            await self._seating.catch_up(seated.table_id)
        return seated

    async def _notice_end(
        self, table_id: str, account_id: str, *, is_present: bool = True
    ) -> Formation:
        formation = await self._database.read(rematches.formation_of, table_id, account_id)
        if formation.closed_at_ms is None:
            await self._seating.catch_up(table_id, account_id if is_present else "")
        return formation

    async def _rematch(self, table_id: str, account_id: str) -> pb.Rematch:
        rematch = await self._database.read(rematches.show, self._now(), table_id, account_id)
        if not rematch.available and await self._database.read(
            acceptances.has_accepted, table_id, account_id
        ):
            rematch = await self._database.write(
                rematches.show_for_good, self._now(), table_id, account_id
            )
        if rematch.table_id and not await self._seating.has_opened(rematch.table_id):
            return pb.Rematch(reason=Off.CALLED_OFF)
        return rematch

    async def _require_admission_to_rematch(
        self, table_id: str, account_id: str, lounge_id: str
    ) -> None:
        moment = self._now()
        denial = await self._admission.denial(account_id, lounges.find(moment.settings, lounge_id))
        if denial is None:
            return
        if denial.obstacle.code in lounges.AWAY_REFUSALS:
            raise denial.refusal
        # Looked at last: on a second click the chips that lack may be this rematch's own stake.
        if not await self._database.read(rematches.is_open, moment, table_id, account_id):
            return
        if denial.awaits_winnings:
            detail = "The last match is still being paid out. Try again in a moment."
            raise Conflict("stakes_unsettled", detail, retry_after_seconds=1)
        raise denial.refusal
