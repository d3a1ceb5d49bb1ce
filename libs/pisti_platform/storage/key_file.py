"""The signing key that one process keeps in its data folder, unless the operator gives one."""

import hashlib
import secrets
from collections.abc import Collection
from pathlib import Path
from typing import Final

from pydantic import SecretStr

from pisti_platform.settings import Settings, read_file
from pisti_platform.storage.disk import put_on_disk
from pisti_wiring.installation.mismatches import Mismatch
from pisti_wiring.installation.runs import Part

NAME: Final = "signing.key"
MIN_LENGTH: Final = 32
# In place of a digest: the run had a key, but perhaps not the folder's.
GIVEN: Final = "given"


class KeySettings(Settings):
    signing_key: SecretStr | None = None
    signing_key_file: Path | None = None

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


def mismatches(data: Path, parts: Collection[Part], *, is_needed: bool) -> list[Mismatch]:
    """A start needs a key. A tool does not, as the server's may be one that it was given."""
    present = [part for part in parts if not part.absence]
    latest = {part.key_digests[-1] for part in present if part.key_digests} - {""}
    if any(part.is_inherited and not part.key_digests for part in present):
        latest.add(GIVEN)
    if not latest or not any(part.is_used for part in present):
        return []
    digest, file = digest_in(data), data / NAME
    if any(digest in part.key_digests for part in present if digest):
        return []
    if GIVEN in latest and (digest or not (is_needed or file.exists())):
        return []
    if digest:
        how = "is from another installation"
    elif file.exists():
        how = "is empty or cut short"
    else:
        how = "is missing, and PISTI_SIGNING_KEY is not set"
    cost = "another key signs everybody out, and guests lose their accounts"
    return [Mismatch(NAME, f"{file} {how} ({cost})")]
