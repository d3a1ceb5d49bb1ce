"""The link from the wallet to the operator's store."""

from typing import Annotated, Final

from pydantic import AfterValidator, Field
from yarl import URL

from pisti_platform.settings import Settings

_ACCOUNT_ID: Final = "{account_id}"


def _web_address(typed: str) -> str:
    address = typed.strip()
    url = URL(address)
    if not (address.lower().startswith(("https://", "http://")) and url.host):
        raise ValueError("must begin with https:// or http://, and name a host")
    if url.user or url.password or " " in address or not address.isprintable():
        raise ValueError("must hold no password, space or line break")
    if {"{", "}"} & set(address.replace(_ACCOUNT_ID, "")):
        raise ValueError(f"the only thing that can be filled in is {_ACCOUNT_ID}")
    return address


class StoreSettings(Settings):
    store_url: Annotated[str, Field(max_length=2000), AfterValidator(_web_address)] | None = None
    """Your store, to which the wallet links. `{account_id}` in it becomes the player's id. A player
    on a break or an exclusion is not given it."""

    def link_for(self, account_id: str) -> str | None:
        return self.store_url and self.store_url.replace(_ACCOUNT_ID, account_id)
