"""A folder of callers' keys: `NAME.key` for each, and the `callers` file with their digests."""

import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from pisti_contracts.interfaces import DESCRIPTORS
from pisti_platform.rpc.callers import Caller, digest_of, read_callers
from pisti_platform.settings import CannotStart, read_file
from pisti_wiring import rights
from pisti_wiring.services import SERVICES

CALLERS: Final = "callers"


def key_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.key"


def ensure_service_keys(folder: Path) -> None:
    for service in SERVICES:
        _ensure(folder, service, ())


def ensure_outside_key(folder: Path, name: str, calls: Sequence[str]) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name) or name in rights.CALLS:
        raise CannotStart(f"{name!r}: a caller's name is one plain word, and no service's")
    known = [f"{one.name}/{method.name}" for one in DESCRIPTORS.values() for method in one.methods]
    known.append("TableService/Watch")  # It travels only inside a link.
    for pattern in calls:
        if not any(rights.matches(call, [pattern]) for call in known):
            raise CannotStart(f"{pattern!r} is no call. Name one as in WalletService/Grant")
    _ensure(folder, name, tuple(calls))


def _ensure(folder: Path, name: str, calls: tuple[str, ...]) -> None:
    """A key that exists is kept, and so is the line of an old one, which lets keys be rotated."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not key_file(folder, name).exists():
        _replace(key_file(folder, name), secrets.token_hex(32))
    caller = Caller(name, digest_of(read_file(name, key_file(folder, name))), calls)
    listed = read_callers(folder / CALLERS) if (folder / CALLERS).exists() else []
    if caller not in listed:
        kept = [other for other in listed if other.digest != caller.digest]
        _replace(folder / CALLERS, "\n".join(map(str, [*kept, caller])))


def _replace(file: Path, text: str) -> None:
    draft = file.with_suffix(".new")
    with open(draft, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as opened:
        opened.write(f"{text}\n")
        opened.flush()
        os.fsync(opened.fileno())
    draft.replace(file)
