"""The files of PISTI_SITE_FOLDER. It has no subfolders, so that a ConfigMap can hold it."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from pisti_platform.settings import CannotStart, read_file

SETTING: Final = "PISTI_SITE_FOLDER"


def fault(path: Path, what: str) -> CannotStart:
    return CannotStart(f"{SETTING}: {path}: {what}")


class Folder:
    """Case does not matter in a file's name, as on the machine where the files may be made."""

    def __init__(self, path: Path | None) -> None:
        try:
            found = sorted(one for one in path.iterdir() if one.is_file()) if path else []
        except OSError as error:
            raise CannotStart(f"{SETTING}: cannot read {path}: {error.strerror}") from None
        self._files = [one for one in found if not one.name.startswith(".")]
        self._used: set[Path] = set()

    def find(self, *names: str) -> Path | None:
        """The one file that has any of these names."""
        wanted = {_plain(name) for name in names}
        found = [path for path in self._files if _plain(path.name) in wanted]
        if len(found) > 1:
            raise fault(found[0], f"{_listed(found[1:])} is there too. Keep only one of them")
        self._used.update(found)
        return found[0] if found else None

    def text(self, name: str) -> str | None:
        if (path := self.find(name)) is None:
            return None
        if not (text := read_file(SETTING, path)):
            raise fault(path, "is empty. Write its text, or remove it")
        return text

    def unused(self) -> list[Path]:
        return [path for path in self._files if path not in self._used]


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _listed(paths: Iterable[Path]) -> str:
    return ", ".join(path.name for path in paths)
