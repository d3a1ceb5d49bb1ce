"""Rewrites the few files of the built client that show the site before any script has run."""

import hashlib
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

import orjson

from pisti_gateway.site.brand import PLAIN_SITE, Brand

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

_PAGE: Final = "index.html"
_CONSOLE: Final = "staff/index.html"
_MANIFEST: Final = "manifest.webmanifest"
_WORKER: Final = "sw.js"
# An entry in the list of files that Workbox keeps for offline use.
_KEPT: Final = re.compile(r'\{url:"(?P<name>[^"]+)",revision:"\w+"\}')


def branded_files(brand: Brand, built: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """The files to add or to replace, by name. `built` gives None where nothing is built."""
    if brand.site == PLAIN_SITE:
        return {}
    changed = {
        name: rewrite(content, brand)
        for name, rewrite in ((_PAGE, _page), (_CONSOLE, _console), (_MANIFEST, _manifest))
        if (content := built(name))
    }
    if brand.icons:
        # Pushes show these.
        changed["icon-192.png"] = brand.files[brand.icons.small]
        changed["icon-512.png"] = brand.files[brand.icons.large]
    if worker := built(_WORKER):
        changed[_WORKER] = _worker(worker, brand, changed)
    return changed | brand.files


def _page(html: bytes, brand: Brand) -> bytes:
    page = _with_site(html, brand)
    if brand.bar_colour:
        _set(page, "meta[name=theme-color]", content=brand.bar_colour)
    if brand.icons:
        _set(page, "link[rel=apple-touch-icon]", href=f"/{brand.icons.apple}")
    if url := brand.site.stylesheet_url:
        assert page.head
        page.head.append(page.new_tag("link", id="site-colours", rel="stylesheet", href=url))
    return page.encode()


def _console(html: bytes, brand: Brand) -> bytes:
    """It keeps its own colours, which tell staff of danger and success."""
    return _with_site(html, brand).encode()


def _with_site(html: bytes, brand: Brand) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    page = BeautifulSoup(html.decode(), "html.parser")
    assert page.head and page.title
    page.title.string = page.title.text.replace(PLAIN_SITE.name, brand.site.name)
    if brand.icons:
        _set(page, "link[rel=icon]", href=f"/{brand.icons.small}", type="image/png")
    # Nothing in a script is escaped, so the data must not be able to close it.
    data = brand.site.model_dump_json().replace("<", r"\u003c")
    page.head.append(page.new_tag("script", id="site", type="application/json", string=data))
    return page


def _set(page: "BeautifulSoup", selector: str, **attributes: str) -> None:
    for tag in page.select(selector):
        tag.attrs.update(attributes)


def _manifest(content: bytes, brand: Brand) -> bytes:
    manifest = orjson.loads(content)
    manifest["name"] = manifest["short_name"] = brand.site.name
    manifest["theme_color"] = brand.bar_colour or manifest["theme_color"]
    manifest["background_color"] = brand.splash_colour or manifest["background_color"]
    if icons := brand.icons:
        # An installed app looks at an icon again only if its address has changed.
        manifest["icons"] = [
            {"src": f"/{name}", "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for name, side, purpose in (
                (icons.small, 192, "any"),
                (icons.large, 512, "any"),
                (icons.maskable, 512, "maskable"),
            )
        ]
    return orjson.dumps(manifest)


def _worker(script: bytes, brand: Brand, changed: dict[str, bytes]) -> bytes:
    """A browser takes a changed worker for a new release, and fetches what has a new revision."""

    def revise(entry: re.Match[str]) -> str:
        if (name := entry["name"]) not in changed:
            return entry[0]
        revisions: dict[str, str | None] = {name: hashlib.sha256(changed[name]).hexdigest()[:32]}
        if name == _PAGE:
            revisions |= dict.fromkeys(brand.files)
        return ",".join(
            orjson.dumps({"url": url, "revision": revision}).decode()
            for url, revision in revisions.items()
        )

    named = b"self.siteName=%b;" % orjson.dumps(brand.site.name)
    return named + _KEPT.sub(revise, script.decode()).encode()
