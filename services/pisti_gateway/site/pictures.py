"""Checks the operator's pictures, and draws the installed app's icons from one."""

import io
from pathlib import Path
from typing import Final, NamedTuple

import resvg_py
from PIL import Image, ImageOps

from pisti_platform.settings import read_file
from pisti_site.folder import SETTING, fault

MAX_BYTES: Final = 2 * 2**20
MAX_SIDE: Final = 4096

_FORMATS: Final = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}
_DRAWN_SIDE: Final = 512


class Picture(NamedTuple):
    content: bytes
    suffix: str
    drawn: Image.Image

    def icon(self, side: int, share: float, background: str | None) -> bytes:
        """A square PNG, of which the picture takes this share."""
        inner = ImageOps.contain(self.drawn, (round(side * share),) * 2, Image.Resampling.LANCZOS)
        icon = Image.new("RGBA", (side, side), background or (0, 0, 0, 0))
        icon.alpha_composite(inner, ((side - inner.width) // 2, (side - inner.height) // 2))
        icon.save(png := io.BytesIO(), "PNG")
        return png.getvalue()


def read_picture(path: Path) -> Picture:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise fault(path, f"a picture may have up to {MAX_BYTES // 2**20} MB")
        content = path.read_bytes()
    except OSError as error:
        raise fault(path, f"cannot be read: {error.strerror}") from None
    if path.suffix.lower() == ".svg":
        return Picture(content, ".svg", _drawn_svg(path))
    try:
        with Image.open(io.BytesIO(content), formats=list(_FORMATS)) as image:
            if max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            drawn = ImageOps.exif_transpose(image).convert("RGBA")
            # A camera's JPEG may open as MPO.
            suffix = _FORMATS.get(image.format or "", ".jpg")
    except Image.DecompressionBombError:
        raise fault(path, f"a picture may be up to {MAX_SIDE} pixels wide and high") from None
    except (OSError, SyntaxError, ValueError):
        raise fault(path, "is not a whole picture in SVG, PNG, JPEG or WebP") from None
    drawn.thumbnail((_DRAWN_SIDE * 2, _DRAWN_SIDE * 2))
    return Picture(content, suffix, drawn)


def _drawn_svg(path: Path) -> Image.Image:
    try:
        png = resvg_py.svg_to_bytes(
            read_file(SETTING, path), width=_DRAWN_SIDE, height=_DRAWN_SIDE, dpi=96
        )
    except ValueError as error:
        raise fault(path, f"is not an SVG that can be drawn: {error}") from None
    return Image.open(io.BytesIO(png)).convert("RGBA")
