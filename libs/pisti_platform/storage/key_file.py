"""The signing key that one process keeps in its data folder, unless the operator gives one."""

import hashlib
import secrets
from pathlib import Path
from typing import Final

from pydantic import SecretStr

from pisti_platform.settings import Settings, read_file
from pisti_platform.storage.disk import put_on_disk

NAME: Final = "signing.key"
MIN_LENGTH: Final = 32
# In place of a digest: the run had a key, but perhaps not the folder's.
GIVEN: Final = "given"


class KeySettings(Settings):
    signing_key: SecretStr | None = None
    """The key that signs tokens, of at least 32 characters. A cluster needs one. `pisti up` makes
    its own."""
    signing_key_file: Path | None = None
    """A file with that key."""

    @property
    def is_given(self) -> bool:
        return bool(self.signing_key or self.signing_key_file)


def kept_in(data: Path) -> Path:
    """Makes the key if there is none."""
    file = data / NAME
    if not file.exists():
        # Renamed into place, so that a crash cannot leave half a key.
        draft = file.with_suffix(".draft")
        draft.touch(0o600)
        draft.write_text(secrets.token_hex(32))
        put_on_disk(draft, file)
    return file


def digest_in(data: Path) -> str:
    """Empty if the folder has no key that could be used."""
    key = read_file(NAME, data / NAME) if (data / NAME).exists() else ""
    return hashlib.sha256(key.encode()).hexdigest()[:16] if len(key) >= MIN_LENGTH else ""
