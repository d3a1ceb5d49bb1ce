"""TournamentService: the gRPC calls for creating, listing and entering tournaments."""

from collections.abc import Callable
from random import Random
from typing import Final

from pisti_contracts import tournaments_pb2 as pb
from pisti_league.invitees import store as invitees
from pisti_league.moment import Moment
from pisti_league.standings.api import checked
from pisti_league.tournaments import absences, lifecycle, registration, views
from pisti_league.tournaments.eligibility import Eligibility
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_platform.ids import new_id
from pisti_platform.storage.database import Database

# The random end of an id.
_CODE_LENGTH: Final = 8


class TournamentApi:
    def __init__(
        self,
        database: Database,
        eligibility: Eligibility,
        now: Callable[[], Moment],
        random: Random,
    ) -> None:
        self._eligibility = eligibility
        self._database = database
        self._now = now
        self._random = random

    async def create_tournament(
        self, request: pb.CreateTournamentRequest
    ) -> pb.CreateTournamentResponse:
        created = await self._database.write(
            lifecycle.create, self._now().now_ms, self._new_id(), request.key, request.terms
        )
        return pb.CreateTournamentResponse(tournament=await self._shown(created.tournament_id))

    async def cancel_tournament(
        self, request: pb.CancelTournamentRequest
    ) -> pb.CancelTournamentResponse:
        await self._database.write(
            lifecycle.cancel, self._now(), request.tournament_id, CancelReason.OPERATOR
        )
        return pb.CancelTournamentResponse(tournament=await self._shown(request.tournament_id))

    async def list_tournaments(
        self, request: pb.ListTournamentsRequest
    ) -> pb.ListTournamentsResponse:
        if request.account_id:
            checked(request.account_id)
        return await self._database.read(views.listing, self._now(), request)

    async def get_tournament(self, request: pb.GetTournamentRequest) -> pb.GetTournamentResponse:
        account_id = request.account_id and checked(request.account_id)
        return await self._database.read(views.one, self._now(), request.tournament_id, account_id)

    async def register(self, request: pb.RegisterRequest) -> pb.RegisterResponse:
        await self._require_may_enter(request.tournament_id, checked(request.account_id))
        code = self._new_id()[-_CODE_LENGTH:]
        await self._database.write(registration.register, self._now().now_ms, request, code)
        return pb.RegisterResponse()

    async def withdraw(self, request: pb.WithdrawRequest) -> pb.WithdrawResponse:
        entry = request.tournament_id, checked(request.account_id)
        await self._database.write(absences.withdraw, self._now(), *entry)
        return pb.WithdrawResponse()

    async def check_in(self, request: pb.CheckInRequest) -> pb.CheckInResponse:
        entry = request.tournament_id, checked(request.account_id)
        await self._require_may_enter(*entry)
        await self._database.write(registration.check_in, self._now().now_ms, *entry)
        return pb.CheckInResponse()

    async def list_places(self, request: pb.ListPlacesRequest) -> pb.ListPlacesResponse:
        return await self._database.read(views.places, self._now().now_ms, request)

    async def get_bracket(self, request: pb.GetBracketRequest) -> pb.GetBracketResponse:
        return await self._database.read(views.bracket, request)

    async def _require_may_enter(self, tournament_id: str, account_id: str) -> None:
        tournament = await self._database.read(invitees.seen_by, tournament_id, account_id)
        await self._eligibility.require_may_enter(account_id, tournament.terms)

    def _new_id(self) -> str:
        return new_id(self._now().now_ms, self._random)

    async def _shown(self, tournament_id: str) -> pb.Tournament:
        return (await self._database.read(views.one, self._now(), tournament_id)).tournament
