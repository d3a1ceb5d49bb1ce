"""ProfileService: the gRPC calls for avatars, and for who may see a profile or a table."""

from collections.abc import Callable

from pisti_accounts.identity import views
from pisti_accounts.identity.api import MAX_PROFILES
from pisti_accounts.moment import Moment
from pisti_accounts.profiles import store
from pisti_contracts import profiles_pb2 as pb
from pisti_platform.refusals import invalid_field
from pisti_platform.storage.database import Database


class ProfileApi:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now

    async def change_profile(self, request: pb.ChangeProfileRequest) -> pb.ChangeProfileResponse:
        now = self._now()
        account = await self._database.write(store.change, request, now.now_ms)
        return pb.ChangeProfileResponse(account=views.account(account, now))

    async def list_visibilities(
        self, request: pb.ListVisibilitiesRequest
    ) -> pb.ListVisibilitiesResponse:
        if len(request.account_ids) > MAX_PROFILES:
            raise invalid_field("account_ids", f"may have at most {MAX_PROFILES} items")
        found = await self._database.read(
            store.visibilities, list(request.account_ids), self._now()
        )
        return pb.ListVisibilitiesResponse(visibilities=found)

    async def find_profile(self, request: pb.FindProfileRequest) -> pb.FindProfileResponse:
        return await self._database.read(store.find, request, self._now())
