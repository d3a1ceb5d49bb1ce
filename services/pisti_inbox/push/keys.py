"""The cryptography of Web Push: VAPID (RFC 8292) by PyJWT, and encryption (RFC 8291) by http-ece.

pywebpush wraps the same, but parses the endpoint by itself and follows redirects.
"""

import base64
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Final

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pisti_inbox.push import store
from pisti_platform.settings import CannotStart, read_file
from pisti_platform.storage.database import Database

_CURVE: Final = ec.SECP256R1()
_POINT_BYTES: Final = 65
_AUTH_BYTES: Final = 16
_HOUR_SECONDS: Final = 3600
# A push service takes no token that lasts over a day.
_TOKEN_HOURS: Final = 12


def encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def _decode(text: str) -> bytes:
    return base64.b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)


def are_device_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point := _decode(p256dh))
        return len(point) == _POINT_BYTES and len(_decode(auth)) == _AUTH_BYTES
    except ValueError:
        return False


def encrypt(message: bytes, p256dh: str, auth: str) -> bytes:
    import http_ece  # Not at the top, as many installations never send a push.

    sealed: bytes = http_ece.encrypt(
        message,
        private_key=ec.generate_private_key(_CURVE),
        dh=_decode(p256dh),
        auth_secret=_decode(auth),
        version="aes128gcm",
    )
    return sealed


class Vapid:
    def __init__(self, pem: str) -> None:
        key = serialization.load_pem_private_key(pem.encode(), password=None)
        if not isinstance(key, ec.EllipticCurvePrivateKey) or key.curve.name != _CURVE.name:
            raise ValueError("not a P-256 key")
        self._key = key
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self.public_key = encode(key.public_key().public_bytes(*form))
        # Apple asks that a token be made no more than once an hour.
        self._token = lru_cache(maxsize=256)(self._sign)

    def authorization(self, origin: str, contact: str, now_ms: int) -> str:
        token = self._token(origin, contact, now_ms // 1000 // _HOUR_SECONDS)
        return f"vapid t={token}, k={self.public_key}"

    def _sign(self, origin: str, contact: str, hour: int) -> str:
        claims = {"aud": origin, "sub": contact, "exp": (hour + _TOKEN_HOURS) * _HOUR_SECONDS}
        return jwt.encode(claims, self._key, "ES256")


class ServerKey:
    """The operator's key or, without one, that of the database, which is made when first needed."""

    def __init__(self, database: Database, file: Path | None) -> None:
        self._database = database
        self._vapid = _from_file(file) if file else None

    async def get(self) -> Vapid:
        if self._vapid is None:
            self._vapid = Vapid(await self._database.write(store.first_key, _new_pem()))
        return self._vapid


def _from_file(file: Path) -> Vapid:
    pem = read_file("PISTI_PUSH_KEY_FILE", file)
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        return Vapid(pem)
    raise CannotStart(f"PISTI_PUSH_KEY_FILE: {file} must be an unencrypted P-256 key in PEM")


def _new_pem() -> str:
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    key = ec.generate_private_key(_CURVE)
    return key.private_bytes(*form, serialization.NoEncryption()).decode()
