"""Lets another game's call name a player by who they are at the provider."""

from typing import Protocol

from pisti_accounts.provider import store
from pisti_accounts.provider.rules import OutsideId, is_subject
from pisti_accounts.provider.settings import ProviderSettings
from pisti_platform.refusals import NotFound, invalid_field
from pisti_platform.storage.database import Database


class NamesPlayer(Protocol):
    account_id: str
    outside_id: str


async def fill_in_account_id(
    database: Database, request: NamesPlayer, settings: ProviderSettings
) -> None:
    if not request.outside_id:
        return
    if request.account_id:
        raise invalid_field("outside_id", "give it or account_id, and not both")
    if not settings.oidc_issuer:
        raise invalid_field("outside_id", "this server has no identity provider")
    outside = OutsideId(settings.oidc_issuer, request.outside_id)
    if is_subject(outside.subject) and (found := await database.read(store.account_id_of, outside)):
        request.account_id, request.outside_id = found, ""
        return
    raise NotFound("account_not_found", "No account is linked to that outside id.")
