"""CaseService: the gRPC calls for reading a case, refunding and voiding."""

import orjson

from pisti_contracts import cases_pb2 as pb
from pisti_integrity.cases import assembly, matches, remedies
from pisti_integrity.cases.refunds import Refunds
from pisti_integrity.cases.sources import Sources
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_integrity.texts import identifier, prose
from pisti_platform.ids import is_id
from pisti_platform.refusals import Conflict, Invalid, invalid_field, unavailable
from pisti_rules.documents import Unreadable
from pisti_rules.record_reader import read_record
from pisti_rules.replay import BrokenRule, replay


class CaseApi:
    def __init__(self, auth: StaffAuth, sources: Sources, refunds: Refunds) -> None:
        self._auth = auth
        self._database = auth.database
        self._sources = sources
        self._refunds = refunds

    async def find_matches(self, request: pb.FindMatchesRequest) -> pb.FindMatchesResponse:
        # The trail is kept for good, so it holds ids and never a player's name.
        an_id = word if is_id(word := identifier(request.query)) else ""
        async with self._auth.acting(request.token, "find_matches", an_id):
            if not word:
                raise invalid_field("query", "give a table id, or a player's name or id")
            answer = pb.FindMatchesResponse()
            if match := await self._database.read(matches.latest, an_id):
                answer.matches.append(match.summary())
            else:
                player = await self._sources.players.find(request.query, an_id)
                found, cursor = await self._database.read(
                    matches.of_player, player.account_id, request.page
                )
                answer = pb.FindMatchesResponse(
                    player=player if found or player.name or player.name_unavailable else None,
                    matches=[one.summary() for one in found],
                    next=cursor,
                )
            await self._sources.players.name([seat for one in answer.matches for seat in one.seats])
            return answer

    async def get_case(self, request: pb.GetCaseRequest) -> pb.GetCaseResponse:
        table_id = identifier(request.table_id)
        async with self._auth.acting(request.token, "read_case", table_id):
            case, _ = await assembly.gather(self._database, self._sources, table_id)
            return pb.GetCaseResponse(case=case)

    async def get_seat_view(self, request: pb.GetSeatViewRequest) -> pb.GetSeatViewResponse:
        table_id, position, seat = identifier(request.table_id), request.position, request.seat
        async with self._auth.acting(
            request.token, "read_seat_view", table_id, position=position, seat=seat
        ):
            state = await self._sources.logs.past_state(table_id, position, seat)
            return pb.GetSeatViewResponse(state=state)

    async def export_case(self, request: pb.ExportCaseRequest) -> pb.ExportCaseResponse:
        table_id = identifier(request.table_id)
        async with self._auth.acting(request.token, "export_case", table_id):
            case, evidence = await assembly.gather(
                self._database, self._sources, table_id, for_export=True
            )
            if not (evidence.table and evidence.wallet):
                raise unavailable(f"The {case.unavailable[0]} service")
            if not case.match.HasField("outcome"):
                raise Conflict("match_not_over", "A case is exported once its match is over.")
            if case.match.outcome.void_reason:
                raise Conflict("never_dealt", "The table is void, so there is nothing to replay.")
            log = evidence.table
            return pb.ExportCaseResponse(case=case, log=log.entries, record_json=log.record_json)

    async def refund_player(self, request: pb.RefundPlayerRequest) -> pb.RefundPlayerResponse:
        table_id, account_id = identifier(request.table_id), identifier(request.account_id)
        amount = request.amount if request.HasField("amount") else None
        ordered = "stake" if amount is None else amount
        async with self._auth.acting(
            request.token, "refund", table_id, account_id=account_id, amount=ordered
        ) as member:
            match = await self._sources.logs.match(table_id)
            wanted = pb.Refund(
                account_id=account_id,
                amount=match.spec.stake if amount is None else amount,
                staff=member.username,
                at_ms=self._auth.clock.now_ms(),
            )
            return pb.RefundPlayerResponse(refund=await self._refunds.order(match, wanted))

    async def void_match(self, request: pb.VoidMatchRequest) -> pb.VoidMatchResponse:
        table_id, despite = identifier(request.table_id), request.despite_refunds
        async with self._auth.acting(
            request.token, "void_match", table_id, despite_refunds=despite, reason=request.reason
        ) as member:
            reason, now_ms = prose(request.reason, "reason"), self._auth.clock.now_ms()
            wanted = pb.Voiding(reason=reason, staff=member.username, at_ms=now_ms)
            match = await self._sources.logs.match(table_id)
            voiding = await self._database.write(
                remedies.void, match, wanted, despite_refunds=despite
            )
            return pb.VoidMatchResponse(voiding=voiding)

    async def replay(self, request: pb.ReplayRequest) -> pb.ReplayResponse:
        try:
            replayed = replay(read_record(request.record_json))
        except Unreadable as error:
            raise Invalid("record_unreadable", str(error)) from None
        except BrokenRule as error:
            raise Invalid("record_breaks_rules", str(error)) from None
        return pb.ReplayResponse(json=orjson.dumps(replayed.to_json()), doubt=replayed.proof.reason)
