"""Players' profiles, and what the caller shows of themselves."""

from typing import NamedTuple

from pydantic import Field

from pisti_contracts import profiles_pb2 as pb
from pisti_contracts.accounts_pb2 import Account
from pisti_contracts.careers_pb2 import GetCareerRequest, PlayerProfile
from pisti_contracts.interfaces import CareerService, ProfileService
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.choices import Avatar
from pisti_gateway.http.routing import Call, Routes
from pisti_platform.bus.interface import Bus
from pisti_platform.calendar import day_of

routes = Routes("Profiles")


class ProfileChoice(Body):
    avatar: Avatar | None = None
    profile_hidden: bool | None = Field(None, description="Nobody else can open the profile.")
    refuses_onlookers: bool | None = Field(None, description="Nobody can watch their tables.")


class FoundProfile(NamedTuple):
    shown: PlayerProfile
    # No player is shown another's.
    account_id: str


@routes.add("GET /v1/players/{username}")
async def get_player(call: Call) -> PlayerProfile:
    """A player's public profile, with the score between them and the caller.

    The name may be typed in any case. A hidden profile, a guest's, a bot's, a banned player's, one
    across a block and an unknown name are all refused alike.

    Refusals: 404 `player_not_found`.
    """
    return (await read_player(call)).shown


async def read_player(call: Call) -> FoundProfile:
    viewer_id = call.account_id
    request = pb.FindProfileRequest(viewer_id=viewer_id, username=call.path("username"))
    found = await call.backend.client(ProfileService).find_profile(request)
    owner = found.visibility.profile
    asked = GetCareerRequest(account_id=owner.account_id, viewer_id=viewer_id)
    shown = (await call.backend.client(CareerService).get_career(asked)).profile
    shown.MergeFrom(
        PlayerProfile(
            username=owner.username,
            level=owner.level,
            frame=owner.frame,
            avatar=owner.avatar or None,
            joined=f"{day_of(found.created_at_ms):%Y-%m}",
            me=owner.account_id == viewer_id,
            hidden=found.visibility.profile_hidden,
        )
    )
    return FoundProfile(shown, owner.account_id)


@routes.add("POST /v1/me/profile")
async def change_profile(call: Call, body: ProfileChoice) -> Account:
    """Choose an avatar, hide the caller's profile, or refuse onlookers.

    What is not named stays as it is. `GET /v1/me` has all three.

    Refusals: 403 `guest_account`.
    """
    request = pb.ChangeProfileRequest(account_id=call.account_id, **dict(body))
    account = (await call.backend.client(ProfileService).change_profile(request)).account
    call.backend.names.forget(call.account_id)
    return account


def subscribe(bus: Bus, backend: Backend) -> None:
    def forget_avatar(event: pb.ProfileChanged) -> None:
        backend.names.forget(event.account_id)

    bus.observe(pb.ProfileChanged, forget_avatar)
