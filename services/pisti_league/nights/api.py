"""LeagueNightService: the gRPC calls for a member who holds a tournament."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

from pisti_contracts import invitees_pb2 as pb
from pisti_league.invitees.api import InviteeApi
from pisti_league.invitees.inviting import Change
from pisti_league.moment import Moment
from pisti_league.nights import holding, rules
from pisti_league.nights.titles import Titles
from pisti_league.standings.api import checked
from pisti_league.tournaments.eligibility import Eligibility
from pisti_platform.ids import new_id
from pisti_platform.storage.database import Database


@dataclass(frozen=True)
class LeagueNightApi:
    database: Database
    eligibility: Eligibility
    invitees: InviteeApi
    titles: Titles
    # Makes the draws that are due, so that a host need not wait for the next tick.
    direct: Callable[[], Awaitable[None]]
    now: Callable[[], Moment]
    random: Random

    async def hold_night(self, request: pb.HoldNightRequest) -> pb.HoldNightResponse:
        host_id, now_ms = checked(request.account_id), self.now().now_ms
        await self.eligibility.require_may_hold(host_id)
        terms, its_id = rules.terms_of(request.terms, now_ms), new_id(now_ms, self.random)
        if terms.name:
            await self.titles.require_allowed(terms.name)
        invited = await self.invitees.invitations(
            its_id, host_id, request.usernames, request.friend_ids
        )
        change = Change(invited, link_code=self.invitees.new_link_code())
        held = await self.database.write(holding.hold, self.now(), request, its_id, terms, change)
        return pb.HoldNightResponse(tournament_id=held)

    async def start_night(self, request: pb.StartNightRequest) -> pb.StartNightResponse:
        checked(request.account_id)
        await self.database.write(holding.start, self.now().now_ms, request)
        await self.direct()
        return pb.StartNightResponse()

    async def cancel_night(self, request: pb.CancelNightRequest) -> pb.CancelNightResponse:
        host_id = checked(request.account_id)
        await self.database.write(holding.cancel, self.now(), request.tournament_id, host_id)
        return pb.CancelNightResponse()
