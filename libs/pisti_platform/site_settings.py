"""What the operator's site is called, and where it is. Several services say it to players."""

from typing import Annotated

from pydantic import AfterValidator, Field
from yarl import URL

from pisti_platform.settings import Line, Settings


def read_origin(typed: str) -> str:
    url = URL(typed.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must begin with https:// or http://, and name a host")
    if url.path != "/" or url.query_string or url.fragment or url.user or url.password:
        raise ValueError("must be the root of a host, as in https://pisti.example.org")
    return str(url.origin())


# As a browser writes it: no slash at the end, and no default port.
Origin = Annotated[str, AfterValidator(read_origin)]


class SiteSettings(Settings):
    # It goes into the headers of mail, so it is one line.
    site_name: Line = Field("Pişti", max_length=60)
    """The name that players see, in the app and in mail."""
    public_url: Origin | None = None
    """Where players reach the site, as in `https://pisti.example.org`. Links in mail begin with
    it."""
