"""The list of accounts that staff page through and search."""

from typing import Annotated, Final

from pydantic import Field

from pisti_contracts import player_list_pb2 as pb
from pisti_contracts.interfaces import PlayerListService
from pisti_gateway.http.bodies import Choice
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import Paged, StaffRoutes, as_staff
from pisti_platform.messages import enum_word
from pisti_platform.refusals import invalid_field

routes = StaffRoutes("players")

_GROUPS: Final = {
    enum_word(pb.PlayerGroup.DESCRIPTOR, group) or "all": group for group in pb.PlayerGroup.values()
}


class PlayerListing(Paged):
    query: str = Field("", max_length=200, description="A part of a name, or an account id.")
    group: Annotated[Choice, one_of(*_GROUPS)] = Field("all", description="`full` omits guests.")


@routes.add("GET /v1/staff/accounts")
async def list_players(call: Call, query: PlayerListing) -> pb.ListPlayersResponse:
    """The players' accounts, newest first.

    In a search, case and the marks on Turkish letters do not matter, so `sukru` finds Şükrü.
    """
    if query.group not in _GROUPS:
        raise invalid_field("group", f"must be one of {', '.join(_GROUPS)}")
    request = pb.ListPlayersRequest(
        query=query.query, group=_GROUPS[query.group], cursor=query.cursor, limit=query.limit
    )
    return await as_staff(call, PlayerListService).list_players(request)
