"""The signing key, and the files that hold secrets."""

import os
import re
import stat
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Final

from pisti_cli.doctor.findings import Finding
from pisti_gateway.cli_api import GatewaySettings, signing_key
from pisti_platform.settings import load
from pisti_platform.storage import key_file
from pisti_wiring.installation import folder_check

_SECRET_FILE: Final = re.compile(r"PISTI_\w*(KEY|SECRET|PASSWORD)_FILE")
# Random text of 32 characters all but surely has more.
_FEWEST_DIFFERENT_CHARACTERS: Final = 8


async def check(data: Path | None) -> AsyncIterator[Finding]:
    # In a cluster, a container has no other users to hide a file from.
    if data:
        named = [Path(v) for name, v in os.environ.items() if v and _SECRET_FILE.fullmatch(name)]
        for file in filter(is_open_to_all, [*named, data / key_file.NAME]):
            advice = f"Run: chmod o-rwx {file}"
            yield Finding("warning", f"Every user of this machine can read {file}.", advice)
    yield _signing_key(data)


def is_open_to_all(path: Path) -> bool:
    if not path.exists():
        return False
    can_be_reached = all(one.stat().st_mode & stat.S_IXOTH for one in path.resolve().parents)
    return can_be_reached and bool(path.stat().st_mode & stat.S_IROTH)


def _signing_key(data: Path | None) -> Finding:
    settings = load(GatewaySettings)
    if settings.is_given:
        if len(set(signing_key(settings, None))) < _FEWEST_DIFFERENT_CHARACTERS:
            advice = "`openssl rand -hex 32` makes a good one. A new key signs everybody out."
            return Finding("warning", "The signing key is easy to guess.", advice)
        return Finding("ok", "The signing key is given. Backups do not hold it, so keep a copy.")
    if data is None:
        advice = "Give the gateway PISTI_SIGNING_KEY_FILE, if it does not have it."
        return Finding("warning", "No signing key is set here.", advice)
    for mismatch in folder_check.survey(data, is_key_given=False, is_starting=True).mismatches:
        if mismatch.part == key_file.NAME:
            return Finding("problem", f"{mismatch.text}.", "Put back the one from a backup.")
    if not (file := data / key_file.NAME).exists():
        return Finding("ok", "`pisti up` will make the signing key.")
    signing_key(settings, data)
    return Finding("ok", f"The signing key is {file}.")
