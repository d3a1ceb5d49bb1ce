"""What an audit leaves for the next: digests of what it found sound, and its running sums.

The audit works on a private copy, and replaces the file in one step when it is done. So a kill, or
a second audit beside it, leaves a whole file. Nothing in it is needed: without it all is checked.
"""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import orjson

from pisti_platform.auditing.scratch import open_scratch
from pisti_platform.storage.disk import put_on_disk

_TABLES: Final = """
-- How far each check has come.
CREATE TABLE progress (name TEXT PRIMARY KEY, value BLOB);
-- Each check's slices. One ends where the next starts, and has a digest only if it was sound.
CREATE TABLE slices (
    name TEXT, start TEXT, digest TEXT, blocks BLOB, PRIMARY KEY (name, start)
);
CREATE TABLE notes (
    name TEXT, subject TEXT, item TEXT, value BLOB, PRIMARY KEY (name, subject, item)
) WITHOUT ROWID;
-- The digest of each block of events that was read, as far as it went.
CREATE TABLE blocks (
    source TEXT, shard INT, number INT, last INT, digest BLOB, PRIMARY KEY (source, shard, number)
) WITHOUT ROWID;
"""
_RELEASE: Final = "(release)"
_MAGIC: Final = b"pisti-audit-checkpoint/1\n"


class Unusable(Exception):
    """Says why a checkpoint cannot be gone on from."""


def may_replace(path: Path) -> bool:
    """Not if it holds something else."""
    try:
        with path.open("rb") as file:
            return path.is_file() and _MAGIC.startswith(file.read(len(_MAGIC)))
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)


class Checkpoint:
    def __init__(self) -> None:
        """An empty one."""
        self.file = open_scratch()
        self.file.executescript(_TABLES)

    @classmethod
    def load(cls, path: Path, release: str) -> "Checkpoint":
        checkpoint = cls()
        try:
            checkpoint._read(path)
            if checkpoint.take(_RELEASE) != release:
                raise Unusable("the checkpoint was made by another release")
        except BaseException:
            checkpoint.close()
            raise
        return checkpoint

    def save(self, path: Path, release: str) -> None:
        self.put(_RELEASE, release)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".pisti-audit-", dir=path.parent) as folder:
            plain, draft = Path(folder, "plain"), Path(folder, "draft")
            # Unlike a copy of the file, this leaves out what was deleted from it.
            self.file.execute("VACUUM INTO ?", [str(plain)])
            draft.touch(0o600)
            with plain.open("rb") as source, draft.open("wb") as target:
                target.write(_MAGIC)
                with gzip.GzipFile("", "wb", 1, target) as packed:
                    shutil.copyfileobj(source, packed)
            put_on_disk(draft, path)

    def close(self) -> None:
        self.file.close()

    def take(self, name: str) -> Any:
        """A check's progress. It is removed, so a check that fails halfway begins afresh."""
        rows = self.file.execute("SELECT value FROM progress WHERE name = ?", [name]).fetchall()
        self.file.execute("DELETE FROM progress WHERE name = ?", [name])
        return orjson.loads(rows[0][0]) if rows else None

    def put(self, name: str, progress: object) -> None:
        self.file.execute("REPLACE INTO progress VALUES (?, ?)", [name, orjson.dumps(progress)])

    def _read(self, path: Path) -> None:
        try:
            with TemporaryDirectory() as folder, path.open("rb") as source:
                if source.read(len(_MAGIC)) != _MAGIC:
                    raise Unusable("the checkpoint is damaged")
                plain = Path(folder, "plain")
                # Reading to the end checks gzip's checksum.
                with gzip.open(source) as packed, plain.open("wb") as target:
                    shutil.copyfileobj(packed, target)
                with closing(sqlite3.connect(plain)) as stored:
                    stored.execute("SELECT count(*) FROM progress")
                    stored.backup(self.file)
        except FileNotFoundError:
            raise Unusable("there was no checkpoint") from None
        except (gzip.BadGzipFile, EOFError, zlib.error, sqlite3.DatabaseError):
            raise Unusable("the checkpoint is damaged") from None
        except OSError as error:
            raise Unusable(f"the checkpoint cannot be read ({error.strerror})") from None


class Notes:
    """One check's running sums, as JSON. A subject may have several items."""

    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        self._run = checkpoint.file.execute
        self._name = name

    def get(self, subject: str, item: str, default: Any = None) -> Any:
        row = self._run(
            "SELECT value FROM notes WHERE name = ? AND subject = ? AND item = ?",
            (self._name, subject, item),
        ).fetchone()
        return orjson.loads(row[0]) if row else default

    def put(self, subject: str, item: str, value: object) -> None:
        """None removes it."""
        key = self._name, subject, item
        if value is None:
            self._run("DELETE FROM notes WHERE name = ? AND subject = ? AND item = ?", key)
        else:
            self._run("REPLACE INTO notes VALUES (?, ?, ?, ?)", (*key, orjson.dumps(value)))

    def add(self, subject: str, item: str, amount: int) -> None:
        self.put(subject, item, self.get(subject, item, 0) + amount or None)

    def __iter__(self) -> Iterator[tuple[str, str, Any]]:
        rows = self._run("SELECT subject, item, value FROM notes WHERE name = ?", [self._name])
        return ((subject, item, orjson.loads(value)) for subject, item, value in rows)

    def clear(self) -> None:
        self._run("DELETE FROM notes WHERE name = ?", [self._name])
