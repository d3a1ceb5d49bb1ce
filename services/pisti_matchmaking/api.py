"""MatchmakingService."""

from collections.abc import Callable
from typing import Final

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.friends_pb2 import GetFriendRequest
from pisti_contracts.interfaces import FriendsService
from pisti_matchmaking.formation import claims, practice, rematches, tournament_matches, withdrawals
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.formation.seating import Seating
from pisti_matchmaking.formation.store import Formation
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.lounges.admission import Admission
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import store as queue_store
from pisti_matchmaking.queue import tickets
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.rooms import invitations
from pisti_matchmaking.rooms import store as rooms
from pisti_matchmaking.sweeps import Sweeps
from pisti_platform.ids import is_id
from pisti_platform.refusals import Conflict, invalid_field
from pisti_platform.request_queue import RequestQueue
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Database
from pisti_strategy.levels import Level
from pisti_table_link.options import check_options, require_one_of

# Polls come each second. Writing down this many in the time that a ticket takes to lapse is enough.
_NOTES_PER_LAPSE: Final = 6
_MOST_ACCOUNTS: Final = 1000
# Judging who may sit in a lounge takes calls to the wallet and to accounts.
_ADMISSIONS_AT_ONCE: Final = 4
_ADMISSION_SECONDS: Final = 2


class MatchmakingApi:
    def __init__(
        self,
        database: Database,
        seating: Seating,
        admission: Admission,
        sweeps: Sweeps,
        friends: FriendsService,
        now: Callable[[], Moment],
    ) -> None:
        self._database = database
        self._seating = seating
        self._admission = admission
        self._sweeps = sweeps
        self._friends = friends
        self._now = now
        self._lounge_joins = RequestQueue(_ADMISSIONS_AT_ONCE, _ADMISSION_SECONDS)
        self._lounge_lists = RequestQueue(_ADMISSIONS_AT_ONCE, _ADMISSION_SECONDS)

    async def start_practice(self, request: pb.StartPracticeRequest) -> pb.StartPracticeResponse:
        check_options(request.players, request.rules, request.target, request.level)
        await self._seating.claim_of(request.account_id)
        table_id = await self._database.write(practice.start, self._now(), request)
        await self._seating.require_open(table_id)
        return pb.StartPracticeResponse(table_id=table_id)

    async def join_queue(self, request: pb.JoinQueueRequest) -> pb.JoinQueueResponse:
        check_options(request.players, request.rules)
        account_id, pool = request.account_id, Pool(request.players, request.rules)
        claim = await self._seating.claim_of(account_id)
        if request.HasField("lounge"):
            lounge = lounges.find(self._now().settings, request.lounge)
            pool = pool._replace(lounge=lounge.id)
            claims.require_none(claim)
            async with self._lounge_joins.turn():
                denial = await self._admission.denial(account_id, lounge)
                if denial and not denial.awaits_winnings:
                    raise denial.refusal
                await self._add_ticket(request, pool, awaits_winnings=denial is not None)
        else:
            await self._add_ticket(request, pool, awaits_winnings=False)
        # This request is older than any table that it led to, so it must not put a stake at risk.
        whereabouts = await self._visit(account_id, is_present=not pool.lounge)
        return pb.JoinQueueResponse(whereabouts=whereabouts)

    async def leave_queue(self, request: pb.LeaveQueueRequest) -> pb.LeaveQueueResponse:
        await self._database.write(withdrawals.leave_queue, self._now(), request.account_id)
        return pb.LeaveQueueResponse()

    async def get_whereabouts(self, request: pb.GetWhereaboutsRequest) -> pb.GetWhereaboutsResponse:
        return pb.GetWhereaboutsResponse(whereabouts=await self._visit(request.account_id))

    async def list_seated(self, request: pb.ListSeatedRequest) -> pb.ListSeatedResponse:
        if len(request.account_ids) > _MOST_ACCOUNTS:
            raise invalid_field("account_ids", f"may have at most {_MOST_ACCOUNTS} items")
        account_ids = list(filter(is_id, request.account_ids))
        seated = await self._database.read(claims.seated_among, account_ids)
        return pb.ListSeatedResponse(account_ids=seated)

    async def list_lounges(self, request: pb.ListLoungesRequest) -> pb.ListLoungesResponse:
        every = lounges.all_lounges(self._now().settings).values()
        async with self._lounge_lists.turn():
            described = await self._admission.describe(request.account_id, every)
        return pb.ListLoungesResponse(lounges=described)

    async def create_room(self, request: pb.CreateRoomRequest) -> pb.CreateRoomResponse:
        check_options(request.players, request.rules, request.target)
        await self._seating.claim_of(request.account_id)
        room = await self._database.write(rooms.create, self._now(), request)
        return pb.CreateRoomResponse(room=room)

    async def get_room(self, request: pb.GetRoomRequest) -> pb.GetRoomResponse:
        room = await self._database.read(rooms.show, request.code, request.account_id)
        if room.table_id and not await self._seating.has_opened(room.table_id):
            room.ClearField("table_id")
        await self._visit(request.account_id)
        return pb.GetRoomResponse(room=room)

    async def join_room(self, request: pb.JoinRoomRequest) -> pb.JoinRoomResponse:
        await self._seating.claim_of(request.account_id)
        return pb.JoinRoomResponse(
            room=await self._database.write(invitations.take_up, self._now(), request)
        )

    async def swap_seats(self, request: pb.SwapSeatsRequest) -> pb.SwapSeatsResponse:
        return pb.SwapSeatsResponse(room=await self._database.write(rooms.swap, request))

    async def start_room(self, request: pb.StartRoomRequest) -> pb.StartRoomResponse:
        if request.HasField("bot_level"):
            require_one_of("bots", request.bot_level, Level)
        room = await self._database.write(rooms.start, self._now(), request)
        await self._seating.require_open(room.table_id)
        return pb.StartRoomResponse(room=room)

    async def leave_room(self, request: pb.LeaveRoomRequest) -> pb.LeaveRoomResponse:
        await self._database.write(rooms.leave, request.code, request.account_id)
        return pb.LeaveRoomResponse()

    async def invite_friend(self, request: pb.InviteFriendRequest) -> pb.InviteFriendResponse:
        sender_id = request.account_id
        friend = await self._friends.get_friend(
            GetFriendRequest(account_id=sender_id, friend_id=request.friend_id)
        )
        await self._database.write(
            invitations.send, self._now().now_ms, sender_id, request.code, friend.account_id
        )
        return pb.InviteFriendResponse()

    async def list_invitations(
        self, request: pb.ListInvitationsRequest
    ) -> pb.ListInvitationsResponse:
        received = await self._database.read(invitations.received, request.account_id)
        return pb.ListInvitationsResponse(invitations=received)

    async def dismiss_invitation(
        self, request: pb.DismissInvitationRequest
    ) -> pb.DismissInvitationResponse:
        await self._database.write(invitations.dismiss, request.account_id, request.code)
        return pb.DismissInvitationResponse()

    async def get_rematch(self, request: pb.GetRematchRequest) -> pb.GetRematchResponse:
        await self._notice_end(request.table_id, request.account_id)
        return pb.GetRematchResponse(
            rematch=await self._rematch(request.table_id, request.account_id)
        )

    async def answer_rematch(self, request: pb.AnswerRematchRequest) -> pb.AnswerRematchResponse:
        table_id, account_id = request.table_id, request.account_id
        lounge_id = (await self._notice_end(table_id, account_id)).spec.lounge
        if request.accept and lounge_id:
            await self._require_admission_to_rematch(table_id, account_id, lounge_id)
        await self._database.write(rematches.answer, self._now(), request)
        return pb.AnswerRematchResponse(rematch=await self._rematch(table_id, account_id))

    async def seat_tournament_match(
        self, request: pb.SeatTournamentMatchRequest
    ) -> pb.SeatTournamentMatchResponse:
        tournament_matches.check(request)
        for account_id in request.account_ids:
            await self._seating.claim_of(account_id)
        seated = await self._database.write(tournament_matches.seat, self._now(), request)
        if seated.table_id:
            await self._seating.catch_up(seated.table_id)
        return seated

    async def _add_ticket(
        self, request: pb.JoinQueueRequest, pool: Pool, *, awaits_winnings: bool
    ) -> None:
        await self._database.write(
            queue_store.join,
            self._now(),
            request.account_id,
            pool,
            people_only=request.people_only,
            awaits_winnings=awaits_winnings,
        )

    async def _notice_end(self, table_id: str, account_id: str) -> Formation:
        formation = await self._database.read(rematches.formation_of, table_id, account_id)
        if formation.closed_at_ms is None:
            await self._seating.catch_up(table_id, account_id)
        return formation

    async def _rematch(self, table_id: str, account_id: str) -> pb.Rematch:
        rematch = await self._database.read(rematches.show, self._now(), table_id, account_id)
        if not rematch.available and await self._database.read(
            rematches.has_accepted, table_id, account_id
        ):
            rematch = await self._database.write(
                rematches.show_for_good, self._now(), table_id, account_id
            )
        if rematch.table_id and not await self._seating.has_opened(rematch.table_id):
            return pb.Rematch()
        return rematch

    async def _require_admission_to_rematch(
        self, table_id: str, account_id: str, lounge_id: str
    ) -> None:
        moment = self._now()
        denial = await self._admission.denial(account_id, lounges.find(moment.settings, lounge_id))
        if denial is None:
            return
        # Looked at last: on a second click the chips that lack may be this rematch's own stake.
        if not await self._database.read(rematches.is_open, moment, table_id, account_id):
            return
        if denial.awaits_winnings:
            detail = "The last match is still being paid out. Try again in a moment."
            raise Conflict("stakes_unsettled", detail, retry_after_seconds=1)
        raise denial.refusal

    async def _visit(self, account_id: str, *, is_present: bool = True) -> pb.Whereabouts:
        """Says where the account is, and notes that it has not gone away."""
        claim = await self._seating.claim_of(account_id, is_present=is_present)
        moment = self._now()
        if claim and claim.resting_until_ms is not None and claim.resting_until_ms <= moment.now_ms:
            await self._sweeps.check_again([claim])
            claim = await self._seating.claim_of(account_id)
        if claim is None:
            return pb.Whereabouts(dropped=await self._database.read(tickets.notice_for, account_id))
        if claim.kind == Kind.SEAT:
            return pb.Whereabouts(table_id=claim.place)
        note_every_ms = to_ms(moment.settings.ticket_lapse_seconds) // _NOTES_PER_LAPSE
        if abs(moment.now_ms - claim.seen_ms) >= note_every_ms:
            await self._database.write(claims.change, account_id, seen_ms=moment.now_ms)
        if claim.kind == Kind.ROOM:
            return pb.Whereabouts(room_code=claim.place)
        pool = await self._pool_of(claim)
        return pb.Whereabouts(
            ticket=pb.Ticket(
                players=pool.players,
                rules=pool.rules,
                lounge=pool.lounge or None,
                people_only=claim.people_only,
                waited_ms=max(0, moment.now_ms - claim.since_ms),
            )
        )

    async def _pool_of(self, claim: Claim) -> Pool:
        if claim.pool:
            return Pool.from_key(claim.pool)
        # The stakes of a rematch are being held.
        formation = await self._database.read(rematches.formation_of, claim.place, claim.account_id)
        return Pool(len(formation.spec.seats), formation.spec.rules, formation.spec.lounge)
