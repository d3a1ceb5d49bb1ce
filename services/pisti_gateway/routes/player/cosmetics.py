"""Frames and card backs."""

from pisti_contracts import membership_pb2 as pb
from pisti_contracts.accounts_pb2 import Account
from pisti_contracts.interfaces import MembershipService
from pisti_gateway.http.bodies import Body, Choice
from pisti_gateway.http.routing import Call, Routes

routes = Routes("Cosmetics")


class CosmeticsChoice(Body):
    frame: Choice | None = None
    card_back: Choice | None = None


@routes.add("GET /v1/me/cosmetics")
async def get_wardrobe(call: Call) -> pb.Wardrobe:
    """Every frame and card back, with what unlocks it."""
    request = pb.GetWardrobeRequest(account_id=call.account_id)
    return (await call.backend.client(MembershipService).get_wardrobe(request)).wardrobe


@routes.add("POST /v1/me/cosmetics")
async def choose_cosmetics(call: Call, body: CosmeticsChoice) -> Account:
    """Choose a frame, a card back or both.

    Refusals: 403 `cosmetic_locked`.
    """
    request = pb.ChooseCosmeticsRequest(account_id=call.account_id, **dict(body))
    account = (await call.backend.client(MembershipService).choose_cosmetics(request)).account
    call.backend.names.forget(call.account_id)
    return account
