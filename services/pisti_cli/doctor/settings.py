"""Settings that are wrong by themselves, and those that are wrong together."""

import os
from collections.abc import AsyncIterator, Iterator

from yarl import URL

from pisti_accounts.cli_api import AccountsSettings
from pisti_cli.doctor.findings import Finding
from pisti_gateway.cli_api import GatewaySettings, check_site, is_client_built
from pisti_platform.loopback import is_loopback
from pisti_platform.settings import load
from pisti_platform.site_settings import SiteSettings
from pisti_wiring.run import rehearsal
from pisti_wiring.setting_names import unknown_among


async def check(*, in_cluster: bool) -> AsyncIterator[Finding]:
    for warning in unknown_among(os.environ):
        yield Finding("warning", warning)
    if faults := rehearsal.bad_values(in_cluster=in_cluster):
        for fault in faults:
            yield Finding("problem", fault, "Correct it, or unset it to get the default.")
        return
    faults = await rehearsal.refusals_to_start(in_cluster=in_cluster)
    for fault in faults:
        yield Finding("problem", fault, "Pişti will not start until this is mended.")
    if not faults:
        yield Finding("ok", "Every service starts with these settings.")
    for finding in unwise_choices(in_cluster=in_cluster):
        yield finding


async def check_site_files() -> AsyncIterator[Finding]:
    warnings = [Finding("warning", warning) for warning in check_site()]
    if not is_client_built():
        advice = "Install Node, and then Pişti again. In a checkout, `make run` builds it."
        warnings.append(Finding("warning", "The web client has not been built.", advice))
    for finding in warnings or [
        Finding("ok", f"The site is called {load(SiteSettings).site_name}.")
    ]:
        yield finding


def unwise_choices(*, in_cluster: bool) -> Iterator[Finding]:
    gateway, accounts = load(GatewaySettings), load(AccountsSettings)
    public = URL(load(SiteSettings).public_url or "http://localhost")
    is_public = not is_loopback(public.host)
    proxies = [text.strip() for text in gateway.trusted_proxies.split(",") if text.strip()]
    is_reachable = is_public or proxies or gateway.host not in ("127.0.0.1", "::1", "localhost")

    if is_public and public.scheme == "http":
        yield Finding(
            "warning",
            "PISTI_PUBLIC_URL is plain HTTP: passwords are exposed, and voice and push fail.",
            "Put Caddy or nginx in front, as in docs/one-server.md.",
        )
    if public.scheme == "https" and not proxies:
        yield Finding(
            "warning",
            "A proxy serves HTTPS but is not trusted, so all players share one address's limits.",
            "Name it in PISTI_TRUSTED_PROXIES. On the same machine it is 127.0.0.1.",
        )
    if any(proxy.endswith("/0") for proxy in proxies):
        yield Finding(
            "warning",
            "PISTI_TRUSTED_PROXIES trusts everybody, so anybody can escape the rate limits.",
            "Name only your proxy's addresses.",
        )
    if is_reachable and not in_cluster and gateway.ops_port is None:
        yield Finding(
            "warning",
            "Anybody can read /metrics, as it is on the players' port.",
            "Set PISTI_OPS_PORT=8001.",
        )
    if not gateway.rate_limits:
        yield Finding(
            "warning",
            "PISTI_RATE_LIMITS is off, so passwords can be guessed without limit.",
            "Unset it, unless this server is for tests.",
        )
    has_other_way_in = accounts.oidc_issuer and accounts.oidc_sign_up in ("open", "invite")
    if accounts.sign_up == "closed" and not accounts.guests and not has_other_way_in:
        yield Finding(
            "warning",
            "Sign-up is closed and guests are off, so nobody new can get in.",
            "For a members-only site that takes new members, set PISTI_SIGN_UP=invite.",
        )
