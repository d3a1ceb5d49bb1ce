"""InviteeService and InviteeAdminService: the gRPC calls for a tournament's invitations."""

from collections.abc import Callable, Sequence
from random import Random

from pisti_contracts import invitees_pb2 as pb
from pisti_contracts.friends_pb2 import FindPlayersRequest, FoundPlayer
from pisti_contracts.interfaces import FriendsService
from pisti_league.invitees import inviting, rules
from pisti_league.invitees.inviting import Change
from pisti_league.invitees.rules import Invitation
from pisti_league.moment import Moment
from pisti_league.standings.api import checked
from pisti_league.tournaments.eligibility import Eligibility
from pisti_platform.ids import new_id
from pisti_platform.refusals import Invalid, NotFound
from pisti_platform.storage.database import Database
from pisti_table_link.options import require_one_of


class InviteeApi:
    def __init__(
        self,
        database: Database,
        friends: FriendsService,
        eligibility: Eligibility,
        now: Callable[[], Moment],
        random: Random,
    ) -> None:
        self._database = database
        self._friends = friends
        self._eligibility = eligibility
        self._now = now
        self._random = random

    async def list_invitees(self, request: pb.ListInviteesRequest) -> pb.ListInviteesResponse:
        host_id = checked(request.account_id)
        return await self._database.read(inviting.listed, request.tournament_id, host_id)

    async def change_invitees(self, request: pb.ChangeInviteesRequest) -> pb.ChangeInviteesResponse:
        host_id = checked(request.account_id)
        after = await self._change(request.tournament_id, host_id, request.change)
        return pb.ChangeInviteesResponse(list=after.list, account_ids=after.account_ids)

    async def follow_link(self, request: pb.FollowLinkRequest) -> pb.FollowLinkResponse:
        tournament_id, account_id = request.tournament_id, checked(request.account_id)
        if await self._database.read(inviting.is_admitted, tournament_id, account_id):
            return pb.FollowLinkResponse()
        tournament, door = await self._database.read(
            inviting.behind_link, tournament_id, request.link_code
        )
        await self._eligibility.require_welcome(account_id, tournament.terms)
        asked = FindPlayersRequest(account_id=door.host_id or "", account_ids=[account_id])
        [player] = (await self._friends.find_players(asked)).players
        fresh = self._invitation(tournament_id, player)._replace(by_link=True)
        await self._database.write(inviting.follow_link, request.link_code, fresh)
        return pb.FollowLinkResponse()

    async def decline_invitation(
        self, request: pb.DeclineInvitationRequest
    ) -> pb.DeclineInvitationResponse:
        entry = request.tournament_id, checked(request.account_id)
        await self._database.write(inviting.decline, self._now().now_ms, *entry)
        return pb.DeclineInvitationResponse()

    async def list_any_invitees(
        self, request: pb.ListAnyInviteesRequest
    ) -> pb.ListAnyInviteesResponse:
        found = await self._database.read(inviting.listed, request.tournament_id, "")
        return pb.ListAnyInviteesResponse(list=found.list, account_ids=found.account_ids)

    async def change_any_invitees(
        self, request: pb.ChangeAnyInviteesRequest
    ) -> pb.ChangeAnyInviteesResponse:
        asked = pb.InviteeChange(
            usernames=request.usernames, remove_id=request.remove_id, link=request.link
        )
        after = await self._change(request.tournament_id, "", asked)
        return pb.ChangeAnyInviteesResponse(list=after.list, account_ids=after.account_ids)

    async def invitations(
        self, tournament_id: str, host_id: str, usernames: Sequence[str], friend_ids: Sequence[str]
    ) -> list[Invitation]:
        """Not yet stored. `host_id` is empty for staff, who may learn that a name is nobody's."""
        if not (usernames or friend_ids):
            return []
        asked = FindPlayersRequest(account_id=host_id, usernames=usernames, friend_ids=friend_ids)
        players = (await self._friends.find_players(asked)).players
        for player in players:
            if host_id and player.account_id == host_id:
                raise Invalid("own_account", "The host needs no invitation.")
            if not (host_id or player.account_id):
                detail = f"Nobody has the name {player.name}."
                raise NotFound("player_not_found", detail, username=player.name)
        return [self._invitation(tournament_id, player) for player in players]

    def new_link_code(self) -> str:
        return rules.link_code(self._random.randbytes(rules.CODE_BYTES))

    async def _change(
        self, tournament_id: str, host_id: str, asked: pb.InviteeChange
    ) -> pb.ListInviteesResponse:
        link_code = None
        if asked.link:
            require_one_of("link", asked.link, ("new", "off"))
            link_code = self.new_link_code() if asked.link == "new" else ""
        # Before the names are looked up, so that a stranger is always given the same refusal.
        await self._database.read(inviting.run_by, tournament_id, host_id)
        invited = await self.invitations(tournament_id, host_id, asked.usernames, asked.friend_ids)
        change = Change(invited, asked.remove_id, link_code)
        return await self._database.write(
            inviting.change, self._now(), tournament_id, host_id, change
        )

    def _invitation(self, tournament_id: str, player: FoundPlayer) -> Invitation:
        now_ms, is_hidden = self._now().now_ms, player.blocked or not player.account_id
        whom, its_id = player.account_id or player.name, new_id(now_ms, self._random)
        return Invitation(tournament_id, whom, its_id, now_ms, hidden=is_hidden)
