"""The file `marks` of a data folder: how far each database had come at the very last commit.

No other database can have noted that commit. The file is written after it, and is never synced, so
it can only lag. It holds no data: a folder whose file is missing or torn is checked without it.
"""

import os
import zlib
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Final, NamedTuple

import orjson

from pisti_wiring.installation.runs import Mark, Marks

NAME: Final = "marks"


class Notes(NamedTuple):
    marks: Marks
    # By service, the latest run that its main file has, leaving its WAL aside.
    checkpointed: dict[str, int]


def read(data: Path) -> Notes:
    with suppress(OSError):
        checksum, _, text = (data / NAME).read_bytes().partition(b"\n")[0].partition(b" ")
        if text and checksum == b"%08x" % zlib.crc32(text):
            marks, checkpointed = orjson.loads(text)
            return Notes({service: Mark(*one) for service, one in marks.items()}, checkpointed)
    return Notes({}, {})


def open_for_writing(data: Path) -> FileIO:
    return FileIO(os.open(data / NAME, os.O_CREAT | os.O_WRONLY, 0o600), "w")


def write(file: FileIO, notes: Notes) -> None:
    text = orjson.dumps(notes, default=tuple)
    # The commit stands, whatever happens to this note of it.
    with suppress(OSError, ValueError):
        os.pwrite(file.fileno(), b"%08x %s\n" % (zlib.crc32(text), text), 0)
