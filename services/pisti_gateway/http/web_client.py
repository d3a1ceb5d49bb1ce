"""Serves the built web client and staff console from memory."""

import asyncio
import fnmatch
import gzip
import hashlib
import mimetypes
from http import HTTPStatus
from pathlib import Path
from typing import Final, NamedTuple

from aiohttp import web

from pisti_gateway.http.header_lists import accepts_gzip, elements
from pisti_gateway.http.problems import HttpRefusal
from pisti_gateway.site.brand import Brand
from pisti_gateway.site.branded_client import branded_files

BUILT: Final = Path(__file__).parents[1] / "static"

_TYPES: Final = {
    ".js": "text/javascript",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
}
# An operator's SVG may hold a script. Opened as a page, it must neither run that nor load anything.
_SVG_POLICY: Final = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "frame-ancestors 'none'; sandbox"
)
_COMPRESSIBLE: Final = (".html", ".js", ".css", ".svg", ".json", ".webmanifest", ".txt")
_NOT_BUILT: Final = "The API is up, but the web client has not been built. `make run` builds it.\n"


def is_client_built() -> bool:
    return (BUILT / "index.html").is_file()


class _Content(NamedTuple):
    plain: bytes
    gzipped: bytes | None
    # Without the mark of a weak tag, which it is, as both forms have it.
    tag: str


class _File:
    def __init__(self, path: Path, written: bytes | None = None) -> None:
        """`written` is served in place of what is on disk."""
        self.path = path
        self._written = written
        self.is_operators_svg = written is not None and path.suffix == ".svg"
        self.type = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
        self.charset = "utf-8" if self.type and self.type.startswith("text/") else None
        self._content: _Content | None = None
        self._loading = asyncio.Lock()

    async def content(self) -> _Content:
        async with self._loading:
            self._content = self._content or await asyncio.to_thread(self._load)
        return self._content

    def _load(self) -> _Content:
        plain = self._written or self.path.read_bytes()
        gzipped = gzip.compress(plain, mtime=0) if self.path.suffix in _COMPRESSIBLE else None
        return _Content(plain, gzipped, f'"{hashlib.sha256(plain).hexdigest()[:20]}"')


class WebClient:
    def __init__(self, brand: Brand) -> None:
        # Listed once, so that no request's text ever becomes a path on disk.
        self._files = {
            path.relative_to(BUILT).as_posix(): _File(path)
            for path in BUILT.rglob("*")
            if path.is_file()
        }
        for name, written in branded_files(brand, self._built).items():
            self._files[name] = _File(BUILT / name, written)

    def _built(self, name: str) -> bytes | None:
        return file.path.read_bytes() if (file := self._files.get(name)) else None

    @property
    def is_built(self) -> bool:
        return "index.html" in self._files

    async def read(self, pattern: str) -> bytes:
        """A file as it is served. The pattern may have a shell's wildcards."""
        name = pattern if pattern in self._files else fnmatch.filter(self._files, pattern)[0]
        return (await self._files[name].content()).plain

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        file = self._files.get(name)
        if file is None:
            if "." in name.rpartition("/")[2]:
                raise web.HTTPNotFound
            # One of the client's own pages, such as a room's link, or one of the staff console's.
            page = "staff/index.html" if name.partition("/")[0] == "staff" else "index.html"
            if (file := self._files.get(page)) is None:
                return web.Response(status=404, text=_NOT_BUILT)
        # Assets have their content's hash in their names.
        is_asset = file.path.parent.name == "assets"
        content = await file.content()
        headers = {
            "ETag": f"W/{content.tag}",
            "Vary": "Accept-Encoding",
            "Cache-Control": "public, max-age=31536000, immutable" if is_asset else "no-cache",
        }
        if file.is_operators_svg:
            headers["Content-Security-Policy"] = _SVG_POLICY
        # If-Match compares strongly, so no weak tag meets it.
        if elements(request, "If-Match") not in ([], ["*"]):
            detail = "The file does not meet If-Match."
            raise HttpRefusal(HTTPStatus.PRECONDITION_FAILED, "precondition_failed", detail)
        held = {tag.removeprefix("W/") for tag in elements(request, "If-None-Match")}
        if held & {content.tag, "*"}:
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
        body = content.plain
        if content.gzipped and accepts_gzip(request):
            body, headers["Content-Encoding"] = content.gzipped, "gzip"
        return web.Response(
            body=body, content_type=file.type, charset=file.charset, headers=headers
        )
