"""The operator's settings for the identity provider."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from yarl import URL

from pisti_platform.loopback import is_loopback
from pisti_platform.settings import Line, Listed, Settings, Word


def _issuer(typed: str) -> str:
    issuer = typed.strip().removesuffix("/.well-known/openid-configuration").rstrip("/")
    url = URL(issuer)
    is_safe = url.scheme == "https" or (url.scheme == "http" and is_loopback(url.host))
    if not url.host or not is_safe:
        raise ValueError("must begin with https://. Plain HTTP is allowed on loopback only")
    if url.query_string or url.fragment or url.user or url.password:
        raise ValueError("must have no query, fragment or password")
    return issuer


class ProviderSettings(Settings):
    oidc_issuer: Annotated[str, AfterValidator(_issuer)] | None = None
    """The OpenID Connect provider through which players may sign in, as in
    `https://id.example.org`. Plain HTTP is allowed on loopback only."""
    oidc_client_id: Line | None = None
    """The id under which Pişti is registered at the provider."""
    oidc_client_secret_file: Path | None = None
    """A file with that client's secret. A public client has none."""
    oidc_audiences: Listed[str] = ()
    """The client ids of your own apps, with commas. Their ID tokens sign a player in too."""
    oidc_name: Annotated[Line, Field(max_length=60)] | None = None
    """What the sign-in button calls the provider. Unset, it is the issuer's host."""
    oidc_sign_up: Annotated[Literal["open", "invite", "closed"], Word] | None = None
    """Who may make an account through the provider. Unset, it is as `PISTI_SIGN_UP`."""

    @property
    def provider_name(self) -> str | None:
        return self.oidc_issuer and (self.oidc_name or URL(self.oidc_issuer).host)
