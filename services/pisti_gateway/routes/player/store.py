"""Where a player can get chips from the operator."""

from pydantic import BaseModel, Field

from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.protection import get_protection

routes = Routes("Chips")


class StoreLink(BaseModel):
    url: str | None = Field(description="Null if there is no store, or while it is withheld.")
    withheld_until_ms: int | None = Field(description="When the break or the exclusion ends.")


@routes.add("GET /v1/wallet/store")
async def get_store(call: Call) -> StoreLink:
    """The operator's store. It is withheld from a player on a break or an exclusion."""
    if not (url := call.backend.store.link_for(call.account_id)):
        return StoreLink(url=None, withheld_until_ms=None)
    protection = await get_protection(call)
    until_ms = max(protection.break_until_ms, protection.excluded_until_ms)
    return StoreLink(url=None if until_ms else url, withheld_until_ms=until_ms or None)
