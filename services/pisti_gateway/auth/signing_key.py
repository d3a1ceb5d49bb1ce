"""The key that signs tokens. It is given, or made on first start; the code has no default."""

from pathlib import Path

from pisti_gateway.settings import GatewaySettings
from pisti_platform.settings import CannotStart, read_file
from pisti_platform.storage.key_file import MIN_LENGTH, kept_in


def signing_key(settings: GatewaySettings, data: Path | None) -> str:
    if settings.signing_key:
        origin, key = "PISTI_SIGNING_KEY", settings.signing_key.get_secret_value().strip()
    elif file := settings.signing_key_file or (data and kept_in(data)):
        origin, key = str(file), read_file("PISTI_SIGNING_KEY_FILE", file)
    else:
        raise CannotStart(
            "set PISTI_SIGNING_KEY or PISTI_SIGNING_KEY_FILE; `openssl rand -hex 32` makes a key"
        )
    if len(key) < MIN_LENGTH:
        raise CannotStart(f"{origin}: a signing key has at least {MIN_LENGTH} characters")
    return key
