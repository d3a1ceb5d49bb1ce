"""Judges an ID token: its form, its claims and its signature."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

import orjson
from authlib.oidc.core import CodeIDToken
from joserfc import jwk, jws
from joserfc.errors import ClaimError, JoseError

from pisti_accounts.provider.rules import MAX_SUBJECT_LENGTH, is_subject
from pisti_platform.refusals import Unauthenticated

# Never `none`, nor HS256, whose key would be the client's secret or a published key.
ALGORITHMS: Final = (
    *("RS256", "RS384", "RS512", "PS256", "PS384", "PS512"),
    *("ES256", "ES384", "ES512", "EdDSA", "Ed25519"),
)

# For a provider whose clock is ahead of ours.
_LEEWAY_SECONDS: Final = 120
_WRONG: Final = {
    "iss": "it comes from another issuer",
    "aud": "it is meant for another client",
    "azp": "it was given to another client",
    "exp": "it has expired",
    "iat": "it was issued in the future",
    "nbf": "it is not valid yet",
    "nonce": "it belongs to another sign-in",
    "sub": f"its subject must have 1 to {MAX_SUBJECT_LENGTH} printable characters",
}


class _Registry(jws.JWSRegistry):
    # Some providers put a chain of certificates in the header.
    max_header_length = 12_000


_REGISTRY: Final = _Registry(algorithms=ALGORITHMS, strict_check_header=False)


class IdToken(NamedTuple):
    """Nothing in it is believed until its signature is."""

    signed: jws.CompactSignature
    claims: dict[str, Any]

    def keys_among(self, keys: Iterable[jwk.Key]) -> list[jwk.Key]:
        key_id = self.signed.headers().get("kid")
        return [key for key in keys if key_id is None or key.kid == key_id]

    def is_signed_by(self, keys: Iterable[jwk.Key]) -> bool:
        for key in self.keys_among(keys):
            with suppress(JoseError, ValueError):
                if jws.validate_compact(self.signed, key, registry=_REGISTRY):
                    return True
        return False

    def subject(self, issuer: str, clients: Sequence[str], nonce: str | None, now_ms: int) -> str:
        """Refuses unless the claims are those of a current token for one of the clients."""
        audience, party = self.claims.get("aud"), self.claims.get("azp")
        audiences = audience if isinstance(audience, list) else [audience]
        if not (ours := [client for client in clients if client in audiences]):
            raise bad_token(_WRONG["aud"])
        # One of the operator's apps may get a token that is meant for another of them.
        if party in clients and party not in audiences:
            party = ours[0]
        claims = CodeIDToken(
            self.claims | ({"azp": party} if party else {}),
            self.signed.headers(),
            {"iss": {"value": issuer}, "sub": {"validate": lambda _, text: is_subject(text)}},
            {"client_id": party if party in ours else ours[0], "nonce": nonce},
        )
        try:
            claims.validate(now_ms // 1000, _LEEWAY_SECONDS)
        except ClaimError as error:
            raise bad_token(_fault_in(error.claim, self.claims)) from None
        if claims["exp"] * 1000 <= now_ms:
            raise bad_token(_WRONG["exp"])
        return str(claims["sub"])


def read(text: str) -> IdToken:
    try:
        signed = jws.extract_compact(text.strip().encode(), registry=_REGISTRY)
        _REGISTRY.check_header(header := signed.headers())
        claims = orjson.loads(signed.payload)
    except (JoseError, ValueError, TypeError, RecursionError):
        raise bad_token("it is not a signed JWT") from None
    if header["alg"] not in ALGORITHMS:
        raise bad_token(f"its algorithm is none of {', '.join(ALGORITHMS)}")
    # The same keys sign access tokens and logout tokens, which say nothing of a sign-in.
    kind = header.get("typ", "").lower().removeprefix("application/")
    if not isinstance(claims, dict) or "events" in claims or kind in ("at+jwt", "logout+jwt"):
        raise bad_token("it is another kind of token")
    return IdToken(signed, claims)


def bad_token(why: str) -> Unauthenticated:
    return Unauthenticated("invalid_id_token", f"The ID token is refused: {why}.")


def _fault_in(claim: str, claims: dict[str, Any]) -> str:
    if claim not in claims:
        return f"it has no {claim}"
    return _WRONG.get(claim, f"its {claim} is malformed")
