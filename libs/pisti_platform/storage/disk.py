"""Files that are whole or not there, whenever the power fails."""

import os
from pathlib import Path


def put_on_disk(draft: Path, final: Path) -> None:
    _sync(draft)
    draft.replace(final)
    _sync(final.parent)


def make_folder_on_disk(folder: Path) -> None:
    """With those above it. Only the owner may look into the ones that it makes."""
    if not folder.is_dir():
        make_folder_on_disk(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        _sync(folder.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
