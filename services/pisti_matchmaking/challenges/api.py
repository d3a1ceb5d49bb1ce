"""The calls of ChallengeService."""

from collections.abc import Callable

from pisti_contracts import challenges_pb2 as pb
from pisti_contracts.friends_pb2 import GetFriendRequest
from pisti_contracts.interfaces import FriendsService
from pisti_matchmaking.challenges import challenging, rules
from pisti_matchmaking.challenges.rules import Addressee, Challenge
from pisti_matchmaking.formation.seating import Seating
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.gate import Gate, check_session_id, require_account_id
from pisti_platform.refusals import invalid_field
from pisti_platform.storage.database import Database
from pisti_table_link.interface import table_not_found
from pisti_table_link.options import check_options


class ChallengeApi:
    def __init__(
        self,
        database: Database,
        gate: Gate,
        seating: Seating,
        friends: FriendsService,
        now: Callable[[], Moment],
    ) -> None:
        self._database = database
        self._gate = gate
        self._seating = seating
        self._friends = friends
        self._now = now

    async def send_challenge(self, request: pb.SendChallengeRequest) -> pb.SendChallengeResponse:
        sender_id = request.account_id
        check_options(rules.PLAYERS, request.rules, request.target)
        check_session_id(request.session_id)
        await self._gate.admit_among_people(sender_id)
        addressee = await self._addressee(request)
        may_play = await self._gate.admits(addressee.recipient_id)
        await self._seating.claim_in_the_way(sender_id, keep_practice=request.keep_practice)
        challenge = await self._database.write(
            challenging.send, self._now(), request, addressee, may_play=may_play
        )
        return pb.SendChallengeResponse(challenge=await self._shown(challenge, sender_id))

    async def list_challenges(self, request: pb.ListChallengesRequest) -> pb.ListChallengesResponse:
        require_account_id(request.account_id)
        return await self._database.read(challenging.listed, self._now(), request)

    async def accept_challenge(
        self, request: pb.AcceptChallengeRequest
    ) -> pb.AcceptChallengeResponse:
        account_id = request.account_id
        check_session_id(request.session_id)
        await self._gate.admit_among_people(account_id)
        # A practice must not be given up for a challenge that will be refused.
        challenge = await self._database.read(
            challenging.to_accept, self._now(), request.challenge_id, account_id
        )
        if not challenge.table_id:
            await self._seating.claim_in_the_way(account_id, keep_practice=request.keep_practice)
            challenge = await self._database.write(challenging.accept, self._now(), request)
        return pb.AcceptChallengeResponse(challenge=await self._shown(challenge, account_id))

    async def dismiss_challenge(
        self, request: pb.DismissChallengeRequest
    ) -> pb.DismissChallengeResponse:
        await self._database.write(
            challenging.dismiss, self._now(), request.challenge_id, request.account_id
        )
        return pb.DismissChallengeResponse()

    async def _addressee(self, request: pb.SendChallengeRequest) -> Addressee:
        sender_id = request.account_id
        if request.HasField("friend_id"):
            asked = GetFriendRequest(account_id=sender_id, friend_id=request.friend_id)
            return Addressee((await self._friends.get_friend(asked)).account_id)
        if not request.HasField("opponent"):
            raise invalid_field("friend_id", "send either friend_id or opponent")
        table = await self._seating.catch_up(request.opponent.table_id)
        if all(seat.account_id != sender_id for seat in table.spec.seats):
            raise table_not_found()
        return rules.opponent_at(table, request.opponent.seat, sender_id, self._now())

    async def _shown(self, challenge: Challenge, account_id: str) -> pb.Challenge:
        if challenge.table_id:
            await self._seating.require_open(challenge.table_id)
        return challenging.shown(challenge, self._now(), account_id)
