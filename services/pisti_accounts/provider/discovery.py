"""What the provider publishes of itself: its addresses and its signing keys."""

import asyncio
from contextlib import suppress
from typing import Any, Final, NamedTuple

from joserfc import jwk
from joserfc.errors import JoseError
from pydantic import BaseModel, ValidationError
from yarl import URL

from pisti_accounts.provider.transport import TIMEOUT_SECONDS, ProviderFault, Transport
from pisti_platform.loopback import is_loopback

_PUBLIC_KEY_TYPES: Final = ("RSA", "EC", "OKP")


class Metadata(BaseModel):
    issuer: str
    jwks_uri: str
    # A provider that only signs tokens for the operator's own app needs neither.
    authorization_endpoint: str | None = None
    token_endpoint: str | None = None
    token_endpoint_auth_methods_supported: list[str] | None = None
    code_challenge_methods_supported: list[str] | None = None


class Published(NamedTuple):
    metadata: Metadata
    keys: list[jwk.Key]


async def discover(transport: Transport, issuer: str) -> Published:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            url = f"{issuer}/.well-known/openid-configuration"
            metadata = _metadata(await transport.get(url), issuer)
            keys = _signing_keys(await transport.get(metadata.jwks_uri))
    except TimeoutError:
        raise ProviderFault(f"{issuer} did not answer within {TIMEOUT_SECONDS} s") from None
    if not keys:
        raise ProviderFault(f"{metadata.jwks_uri} has no RSA, EC or OKP key for signatures")
    return Published(metadata, keys)


def _metadata(document: dict[str, Any], issuer: str) -> Metadata:
    try:
        metadata = Metadata.model_validate(document)
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        raise ProviderFault(f"the discovery document of {issuer} has no usable {field}") from None
    if metadata.issuer.rstrip("/") != issuer:
        raise ProviderFault(f"the provider calls itself {metadata.issuer!r}, and not {issuer!r}")
    for address in (metadata.jwks_uri, metadata.authorization_endpoint, metadata.token_endpoint):
        if address is not None and not _is_safe(address, issuer):
            raise ProviderFault(f"the provider names {address!r}, which is not an https:// address")
    return metadata


def _is_safe(address: str, issuer: str) -> bool:
    try:
        url = URL(address)
        is_local = is_loopback(url.host) and is_loopback(URL(issuer).host)
    except ValueError:
        return False
    return bool(url.host) and (url.scheme == "https" or (url.scheme == "http" and is_local))


def _signing_keys(document: dict[str, Any]) -> list[jwk.Key]:
    listed = document.get("keys")
    keys: list[jwk.Key] = []
    for key in listed if isinstance(listed, list) else []:
        if isinstance(key, dict) and key.get("kty") in _PUBLIC_KEY_TYPES:
            # One key that we cannot read must not spoil the others.
            with suppress(JoseError, ValueError, TypeError, KeyError):
                keys.append(jwk.import_key(key))
    return [key for key in keys if key.get("use") in (None, "sig")]
