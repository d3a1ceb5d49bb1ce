"""Tries the identity provider's settings, for `pisti doctor`."""

import secrets
from typing import Final

from pisti_accounts.provider.client import ClientRefused, Provider, configured
from pisti_accounts.provider.settings import ProviderSettings
from pisti_accounts.provider.transport import ProviderFault
from pisti_platform.clock import SystemClock
from pisti_platform.settings import CannotStart, load
from pisti_platform.site_settings import SiteSettings

# The web client's page to which the provider sends a player back.
RETURN_PATH: Final = "/sign-in/provider"


async def check_provider() -> str | None:
    """Says what worked, or None with no provider. Raises `CannotStart`, with what to do."""
    settings = load(ProviderSettings)
    if not (provider := configured(settings, SystemClock())):
        if settings.model_fields_set:
            raise CannotStart("PISTI_OIDC_ISSUER: not set, so the other OIDC settings do nothing")
        return None
    try:
        return await _try_out(provider, load(SiteSettings).public_url)
    except ProviderFault as fault:
        raise CannotStart(f"PISTI_OIDC_ISSUER: {fault}") from None
    finally:
        await provider.close()


async def _try_out(provider: Provider, site: str | None) -> str:
    metadata, _ = await provider.discover()
    if not (metadata.authorization_endpoint and metadata.token_endpoint):
        return f"{provider.issuer} has signing keys, and offers no sign-in in a browser."
    if "S256" not in (metadata.code_challenge_methods_supported or ["S256"]):
        raise ProviderFault("the provider does not offer PKCE with S256. Turn it on there")
    # A provider checks the client before the code, so a made-up code tests the secret.
    made_up, redirect_uri = secrets.token_urlsafe(48), (site or "https://YOUR-SITE") + RETURN_PATH
    try:
        await provider.redeem(metadata, made_up, made_up, redirect_uri)
    except ClientRefused:
        raise
    except ProviderFault as fault:
        return f"{provider.issuer} has signing keys. The client could not be tried: {fault}."
    return f"{provider.issuer} accepts the client. Its redirect URI must be {redirect_uri}"
