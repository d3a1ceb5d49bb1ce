"""The operator's settings for how the site looks, and where players find its owner."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field
from yarl import URL

from pisti_site.settings import SiteFolderSettings

_MAIL_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+")


def _link(typed: str) -> str:
    url = URL(typed.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must begin with https:// or http://, and name a host")
    return str(url)


def _contact(typed: str) -> str:
    if _MAIL_ADDRESS.fullmatch(address := typed.strip().removeprefix("mailto:")):
        return address
    try:
        return _link(typed)
    except ValueError:
        raise ValueError("must be an e-mail address, or a link that begins with https://") from None


class BrandSettings(SiteFolderSettings):
    site_colour: str | None = None
    """The colour of buttons and links, as in `#1d4ed8` or `navy`."""
    site_page_colour: str | None = None
    """The colour behind the text. The light and the dark theme each get a shade of it."""
    site_table_colour: str | None = None
    """The colour of the table's cloth."""
    site_contact: Annotated[str, Field(max_length=500), AfterValidator(_contact)] | None = None
    """An e-mail address or a link at which players reach you. Everybody can see it."""
    site_privacy_url: Annotated[str, Field(max_length=500), AfterValidator(_link)] | None = None
    """A link to your privacy page, if it is not in `PISTI_SITE_FOLDER`."""
