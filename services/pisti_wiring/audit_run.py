"""One run of `pisti audit`: where it begins, and the checkpoint that it leaves."""

import hashlib
import os
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from google.protobuf.message import DecodeError
from sqlalchemy.exc import DatabaseError

from pisti_platform.auditing.checkpoint import Checkpoint, Unusable
from pisti_platform.auditing.workspace import Workspace
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database
from pisti_wiring.audit import has_kept_its_pieces
from pisti_wiring.services import stored_services

_NAME: Final = "audit-checkpoint"
_LIBRARIES: Final = ("contracts", "matchlog", "platform", "rules")


def checkpoint_of(data: Path | None) -> Path:
    """A cluster has no folder, so its checkpoint is kept where its audits run."""
    if data:
        return data / _NAME
    url = urlsplit(os.environ.get("PISTI_DATABASE_URL", ""))
    place = hashlib.sha256(f"{url.netloc.rpartition('@')[2]}{url.path}".encode()).hexdigest()[:12]
    state = os.environ.get("XDG_STATE_HOME") or Path(os.environ.get("HOME", ""), ".local/state")
    return Path(state, "pisti", f"{_NAME}-{place}")


class AuditRun:
    def __init__(self, workspace: Workspace, file: Path, why_full: str | None) -> None:
        self.workspace = workspace
        self._file = file
        self._why_full = why_full

    @classmethod
    async def begin(
        cls, everyone: Mapping[str, Database], file: Path, *, is_full: bool = False
    ) -> "AuditRun":
        if is_full:
            return cls(Workspace(everyone), file, "--full was given")
        try:
            return cls(await _resumed(everyone, file), file, None)
        except Unusable as reason:
            return cls(Workspace(everyone), file, str(reason))

    def finish(self) -> None:
        """With faults too, since the checkpoint passes no slice that has one."""
        self.workspace.checkpoint.save(self._file, _release())

    def close(self) -> None:
        self.workspace.close()

    def summary(self) -> str:
        if self._why_full:
            return f"Checked everything, as {self._why_full}."
        checked, unchanged = self.workspace.checked, self.workspace.unchanged
        return (
            f"Went on from the checkpoint. Slices checked: {checked:,}. Unchanged by their "
            f"digests, and not replayed: {unchanged:,}. Only --full reads the whole archive."
        )


async def _resumed(everyone: Mapping[str, Database], file: Path) -> Workspace:
    workspace = Workspace(everyone, Checkpoint.load(file, _release()))
    try:
        archived = {service: await _archived(database) for service, database in everyone.items()}
        change = await workspace.events.first_change(archived)
        kept = [await has_kept_its_pieces(one, workspace.checkpoint) for one in everyone.values()]
    except (DatabaseError, DecodeError, Unavailable):
        reason = "events that the checkpoint had passed cannot be read"
    else:
        if change:
            reason = (
                f"the events {change.passed + 1} to {change.last} of {change.source}, in shard "
                f"{change.shard}, are not those that the checkpoint had passed"
            )
        elif not all(kept):
            reason = "the list of archived pieces lacks some that the checkpoint had passed"
        else:
            return workspace
    workspace.close()
    raise Unusable(reason)


async def _archived(database: Database) -> outbox.Positions:
    marks: outbox.Positions = {}
    for part in database.parts:
        marks |= await part.read(outbox.trimmed)
    return marks


@cache
def _release() -> str:
    """A digest of the code, since other code may ask other things of the same data."""
    digest = hashlib.sha256()
    for name in (*_LIBRARIES, *stored_services()):
        package = find_spec(f"pisti_{name}")
        for folder in (package and package.submodule_search_locations) or ():
            for file in sorted(Path(folder).rglob("*.py")):
                digest.update(file.read_bytes())
    return digest.hexdigest()
