"""The folder or bucket that holds the pieces. Every call here blocks."""

import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import Final

from obstore.exceptions import BaseError
from obstore.store import LocalStore, S3Store

from pisti_platform.archive.pieces import ArchiveFailed
from pisti_platform.archive.settings import ArchiveSettings
from pisti_platform.settings import CannotStart, read_file
from pisti_platform.storage.disk import make_folder_on_disk, put_on_disk

_BUCKET_URL: Final = re.compile(r"s3://([a-z0-9][a-z0-9._-]+)((?:/\w[\w.=-]*)*)/?", re.ASCII)
_WAIT: Final = timedelta(seconds=8)
_S3_ERROR: Final = re.compile(r"<Code>(.*?)</Code>(?:\s*<Message>(.*?)</Message>)?")


class Place(ABC):
    # As the operator knows it.
    url: str

    def get(self, name: str) -> tuple[bytes, str] | None:
        """An object and its ETag, or None if there is no such object."""
        with self._failing():
            try:
                found = self._store().get(name)
                etag = found.meta["e_tag"] or ""
                return bytes(found.bytes()), etag
            except FileNotFoundError:
                return None

    def etags(self, folder: str) -> dict[str, str]:
        """Of the objects in a folder, by name."""
        with self._failing():
            try:
                pages = self._store().list(folder, chunk_size=1000)
                return {one["path"]: one["e_tag"] or "" for page in pages for one in page}
            except FileNotFoundError:
                return {}

    @abstractmethod
    def put(self, name: str, content: bytes) -> None:
        """Returns once the object would outlast a power cut."""

    @abstractmethod
    def try_writing(self) -> None:
        """Raises if `put` would."""

    @abstractmethod
    def _store(self) -> LocalStore | S3Store: ...

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (BaseError, OSError) as error:
            raise ArchiveFailed(f"the archive {self.url} failed: {_cause(error)}") from None


class Folder(Place):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.url = str(path)

    def put(self, name: str, content: bytes) -> None:
        draft = f"{name}.{secrets.token_hex(4)}.draft"
        with self._failing():
            make_folder_on_disk((self.path / name).parent)
            self._store().put(draft, content)
            # The library does not sync what it writes.
            put_on_disk(self.path / draft, self.path / name)

    def try_writing(self) -> None:
        with self._failing():
            nearest = next(one for one in (self.path, *self.path.parents) if one.exists())
            TemporaryFile(dir=nearest).close()

    def _store(self) -> LocalStore:
        if not self.path.is_dir():
            raise FileNotFoundError(self.path)
        return LocalStore(self.path)


class Bucket(Place):
    def __init__(self, url: str, settings: ArchiveSettings) -> None:
        if not (parts := _BUCKET_URL.fullmatch(url)):
            raise CannotStart("PISTI_ARCHIVE_URL: give a folder, or s3://BUCKET/PREFIX")
        # Without a key the library would ask the machine's metadata address for one.
        if not settings.archive_access_key_id:
            raise CannotStart("PISTI_ARCHIVE_ACCESS_KEY_ID: a bucket needs it")
        if not (file := settings.archive_secret_key_file):
            raise CannotStart("PISTI_ARCHIVE_SECRET_KEY_FILE: a bucket needs it")
        if not (secret := read_file("PISTI_ARCHIVE_SECRET_KEY_FILE", file)):
            raise CannotStart(f"PISTI_ARCHIVE_SECRET_KEY_FILE: {file} is empty")
        if not re.fullmatch(r"[!-~]+", settings.archive_access_key_id):
            raise CannotStart("PISTI_ARCHIVE_ACCESS_KEY_ID: it has spaces or letters beyond ASCII")
        region = settings.archive_region
        endpoint = str(settings.archive_endpoint or f"https://s3.{region}.amazonaws.com")
        authority = settings.archive_ca_file
        trusted = read_file("PISTI_ARCHIVE_CA_FILE", authority) if authority else None
        self.url = url.rstrip("/")
        try:
            self._bucket = S3Store(
                parts[1],
                prefix=parts[2].strip("/") or None,
                endpoint=endpoint.rstrip("/"),
                region=region,
                access_key_id=settings.archive_access_key_id,
                secret_access_key=secret,
                client_options={
                    "allow_http": endpoint.startswith("http:"),
                    "timeout": _WAIT,
                    **({"root_certificate": trusted} if trusted else {}),
                },
                retry_config={"max_retries": 2, "retry_timeout": _WAIT / 2},
            )
        except (BaseError, ValueError) as error:
            setting = "PISTI_ARCHIVE_CA_FILE" if trusted else "PISTI_ARCHIVE_URL"
            raise CannotStart(f"{setting}: {_cause(error)}") from None

    def put(self, name: str, content: bytes) -> None:
        with self._failing():
            self._bucket.put(name, content, use_multipart=False)

    def try_writing(self) -> None:
        # Always the same object, as the key need not have the right to delete.
        self.put("doctor", b"`pisti doctor` could write here.\n")

    def _store(self) -> S3Store:
        return self._bucket


def place_named_by(settings: ArchiveSettings) -> Place | None:
    if (url := settings.archive_url) is None:
        return None
    if re.match(r"\w+:/", url):
        return Bucket(url, settings)
    path = Path(url).expanduser()
    # The server and the commands beside it seldom start in the same folder.
    if not path.is_absolute():
        raise CannotStart("PISTI_ARCHIVE_URL: give the folder's full path, or s3://BUCKET/PREFIX")
    if path.exists() and not path.is_dir():
        raise CannotStart(f"PISTI_ARCHIVE_URL: {path} is not a folder")
    return Folder(path)


def _cause(error: Exception) -> str:
    """The library's own message goes on for many lines."""
    if answer := _S3_ERROR.search(str(error)):
        return ": ".join(filter(None, answer.groups()))
    return getattr(error, "strerror", None) or str(error).partition("\n")[0]
