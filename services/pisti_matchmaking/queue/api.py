"""The calls for the queue, and for where a player is."""

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking.api_base import ApiBase
from pisti_matchmaking.formation import claims, withdrawals
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.players.gate import check_session_id, require_account_id
from pisti_matchmaking.queue import store as queue_store
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_table_link.options import check_options


class QueueApi(ApiBase):
    async def join_queue(self, request: pb.JoinQueueRequest) -> pb.JoinQueueResponse:
        check_options(request.players, request.rules)
        account_id, pool = request.account_id, Pool(request.players, request.rules)
        check_session_id(request.session_id)
        queue_store.check_any_rules(request.any_rules, in_lounge=request.HasField("lounge"))
        if request.HasField("lounge"):
            # The admission checks the account, and much else.
            require_account_id(account_id)
            lounge = lounges.find(self._now().settings, request.lounge)
            pool = pool._replace(lounge=lounge.id)
            # Early too, as the admission needs services that may be down for it.
            await self._maintenance_checks.ask(None)
            claims.require_none(
                await self._seating.claim_in_the_way(
                    account_id, keep_practice=request.keep_practice
                )
            )
            async with self._lounge_joins.turn():
                denial = await self._admission.denial(account_id, lounge)
                if denial and not denial.awaits_winnings:
                    raise denial.refusal
                await self._add_ticket(request, pool, awaits_winnings=denial is not None)
        else:
            await self._gate.admit_among_people(account_id)
            await self._seating.claim_in_the_way(account_id, keep_practice=request.keep_practice)
            await self._add_ticket(request, pool, awaits_winnings=False)
        # This request is older than any table that it led to, so it must not put a stake at risk.
        is_coming = not (pool.lounge or request.reports_coming)
        return pb.JoinQueueResponse(whereabouts=await self._visit(account_id, is_coming=is_coming))

    async def change_ticket(self, request: pb.ChangeTicketRequest) -> pb.ChangeTicketResponse:
        await self._gate.admit_among_people(request.account_id)
        await self._database.write(queue_store.change, self._now(), request)
        whereabouts = await self._visit(request.account_id, is_coming=False)
        return pb.ChangeTicketResponse(whereabouts=whereabouts)

    async def leave_queue(self, request: pb.LeaveQueueRequest) -> pb.LeaveQueueResponse:
        await self._database.write(withdrawals.leave_queue, self._now(), request.account_id)
        return pb.LeaveQueueResponse()

    async def get_whereabouts(self, request: pb.GetWhereaboutsRequest) -> pb.GetWhereaboutsResponse:
        whereabouts = await self._visit(
            request.account_id, is_asked=not request.unasked, is_coming=not request.reports_coming
        )
        return pb.GetWhereaboutsResponse(whereabouts=whereabouts)

    async def _add_ticket(
        self, request: pb.JoinQueueRequest, pool: Pool, *, awaits_winnings: bool
    ) -> None:
        join = queue_store.Join(
            request.account_id,
            request.session_id or None,
            people_only=request.people_only,
            any_rules=request.any_rules,
            awaits_winnings=awaits_winnings,
        )
        await self._joining.join(pool, join)
