"""Pişti as the provider's client: the code flow with PKCE, and whose an ID token is."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

import structlog
from authlib.oauth2.auth import ClientAuth
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri, prepare_token_request
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from prometheus_client import Counter

from pisti_accounts.provider import id_tokens
from pisti_accounts.provider.discovery import Metadata, Published, discover
from pisti_accounts.provider.key_cache import KeyCache
from pisti_accounts.provider.rules import OutsideId
from pisti_accounts.provider.settings import ProviderSettings
from pisti_accounts.provider.transport import ProviderFault, Transport
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unauthenticated, Unavailable
from pisti_platform.settings import CannotStart, read_file

log = structlog.get_logger()

FAULTS: Final = Counter("pisti_provider_faults", "Requests that the identity provider failed")


class ClientRefused(ProviderFault):
    """The provider is up, and does not accept Pişti's id and secret."""


class Authorization(NamedTuple):
    url: str
    state: str
    code_verifier: str


class Provider:
    """It asks the provider nothing until a player signs in."""

    def __init__(self, issuer: str, settings: ProviderSettings, clock: Clock) -> None:
        if not settings.oidc_client_id:
            raise CannotStart("PISTI_OIDC_CLIENT_ID: must be set with PISTI_OIDC_ISSUER")
        self.issuer = issuer
        self._client_id = settings.oidc_client_id
        self._clients = (self._client_id, *settings.oidc_audiences)
        self._secret = _secret(settings)
        self._clock = clock
        self._transport = Transport()
        self._cache = KeyCache(self._fetch, clock)

    async def close(self) -> None:
        await self._transport.close()

    async def discover(self) -> Published:
        return await discover(self._transport, self.issuer)

    async def authorization(self, redirect_uri: str, *, sign_in_again: bool) -> Authorization:
        with _as_outage():
            endpoint = (await self._cache.current()).metadata.authorization_endpoint
            if not endpoint:
                raise _noted(ProviderFault("the provider names no authorization_endpoint"))
        state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
        url = prepare_grant_uri(
            endpoint,
            self._client_id,
            "code",
            redirect_uri,
            "openid",
            state,
            nonce=_nonce(verifier),
            code_challenge=create_s256_code_challenge(verifier),
            code_challenge_method="S256",
            prompt="login" if sign_in_again else None,
        )
        return Authorization(url, state, verifier)

    async def id_token_for(self, code: str, verifier: str, redirect_uri: str) -> str:
        with _as_outage():
            metadata = (await self._cache.current()).metadata
            try:
                id_token = await self.redeem(metadata, code, verifier, redirect_uri)
            except ProviderFault as fault:
                raise _noted(fault) from None
        if id_token is None:
            detail = "The provider refused the code. It may be used or too old. Sign in again."
            raise Unauthenticated("invalid_authorization_code", detail)
        await self.identify(id_token, _nonce(verifier))
        return id_token

    async def redeem(
        self, metadata: Metadata, code: str, verifier: str, redirect_uri: str
    ) -> str | None:
        """The ID token, or None if the provider knows this client and refuses the code."""
        if not metadata.token_endpoint:
            raise ProviderFault("the provider names no token_endpoint")
        form = prepare_token_request(
            "authorization_code", redirect_uri=redirect_uri, code=code, code_verifier=verifier
        )
        auth = ClientAuth(self._client_id, self._secret, self._auth_method(metadata))
        status, fields = await self._transport.post_form(
            *auth.prepare("POST", metadata.token_endpoint, {}, form)
        )
        if status == 200 and isinstance(id_token := fields.get("id_token"), str):
            return id_token
        if (error := fields.get("error")) == "invalid_grant":
            return None
        if error in ("invalid_client", "unauthorized_client") or status == 401:
            raise ClientRefused(
                "the provider refuses this client. Check PISTI_OIDC_CLIENT_ID and"
                " PISTI_OIDC_CLIENT_SECRET_FILE, and that the client may use the code flow"
            )
        said = f"the error {error!r:.60}" if error else "no ID token"
        raise ProviderFault(f"{metadata.token_endpoint} answers with status {status} and {said}")

    async def identify(self, id_token: str, nonce: str | None = None) -> OutsideId:
        token = id_tokens.read(id_token)
        with _as_outage():
            metadata, keys = await self._cache.current()
            # Before the signature, so that a token which is bad anyway causes no fetch.
            subject = token.subject(metadata.issuer, self._clients, nonce, self._clock.now_ms())
            if not token.is_signed_by(keys):
                reason = "replaced key" if token.keys_among(keys) else "unknown key"
                if not token.is_signed_by((await self._cache.newest(reason)).keys):
                    raise id_tokens.bad_token("none of the provider's keys has signed it")
        return OutsideId(self.issuer, subject)

    async def _fetch(self) -> Published:
        try:
            return await self.discover()
        except ProviderFault as fault:
            raise _noted(fault) from None

    def _auth_method(self, metadata: Metadata) -> str:
        if self._secret is None:
            return "none"
        offered = metadata.token_endpoint_auth_methods_supported or []
        takes_only_post = "client_secret_post" in offered and "client_secret_basic" not in offered
        return "client_secret_post" if takes_only_post else "client_secret_basic"


def configured(settings: ProviderSettings, clock: Clock) -> Provider | None:
    return Provider(settings.oidc_issuer, settings, clock) if settings.oidc_issuer else None


def _secret(settings: ProviderSettings) -> str | None:
    if (file := settings.oidc_client_secret_file) is None:
        return None
    if not (secret := read_file("PISTI_OIDC_CLIENT_SECRET_FILE", file)):
        raise CannotStart(f"PISTI_OIDC_CLIENT_SECRET_FILE: {file} is empty")
    return secret


def _nonce(verifier: str) -> str:
    """Made from the verifier, so a stolen code is useless even at a provider that ignores PKCE."""
    return hashlib.sha256(f"nonce {verifier}".encode()).hexdigest()


def _noted(fault: ProviderFault) -> ProviderFault:
    FAULTS.inc()
    log.warning("the identity provider failed", reason=str(fault))
    return fault


@contextmanager
def _as_outage() -> Iterator[None]:
    try:
        yield
    except ProviderFault:
        detail = "The sign-in provider is not answering. Try again in a while."
        raise Unavailable("provider_unavailable", detail) from None
