"""Players' profiles, and what the caller shows of themselves."""

from pydantic import Field

from pisti_contracts import profiles_pb2 as pb
from pisti_contracts.accounts_pb2 import Account
from pisti_contracts.interfaces import ProfileService
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.choices import Avatar
from pisti_gateway.http.routing import Call, Routes
from pisti_platform.bus.interface import Bus

routes = Routes("Profiles")


class ProfileChoice(Body):
    avatar: Avatar | None = None
    profile_hidden: bool | None = Field(None, description="Nobody else can open the profile.")
    refuses_onlookers: bool | None = Field(None, description="Nobody can watch their tables.")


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
