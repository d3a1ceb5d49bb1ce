"""Checks that a data folder's signing key is the one that its databases were used with."""

from collections.abc import Collection
from pathlib import Path

from pisti_platform.storage.key_file import GIVEN, NAME, digest_in
from pisti_wiring.installation.mismatches import Mismatch
from pisti_wiring.installation.runs import Part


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
