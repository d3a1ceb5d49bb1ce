"""Draws a preview as a PNG. It runs in a worker process."""

import io
import re
from functools import cache
from typing import Final

import resvg_py
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from pisti_gateway.sharing.order import Order
from pisti_gateway.sharing.rules import Side
from pisti_gateway.sharing.tags import PICTURE_HEIGHT, PICTURE_WIDTH

_CREAM: Final = "#fffaf0"
_BRASS: Final = "#eec06a"
_WOOD: Final = "#5a3620"
_INK: Final = "#2b1b12"
_PALE: Final = "#d3e4d8"
_RIM: Final = 18
_LEFT: Final = 72
_SCORES_END: Final = 660
_CARD: Final = (240, 336)
_FAN: Final = (925, 305)
# Pillow draws shapes with jagged edges, so they are drawn larger and shrunk.
_OVERSIZE: Final = 3

_LATIN: Final = " -\xffıŒœ–—‘’“”…"
_EXTENDED: Final = "\u0100-\u017f"
_RUN: Final = re.compile(f"(?P<latin>[{_LATIN}]+)|[^{_LATIN}]+")
_WRITABLE: Final = re.compile(f"[{_LATIN}{_EXTENDED}]+")


class _Pen:
    def __init__(self, picture: Image.Image, order: Order) -> None:
        self._draw = ImageDraw.Draw(picture)
        self._files = {True: order.latin_font, False: order.extended_font}
        self._font = cache(self._load)

    def width(self, text: str, size: int) -> float:
        return sum(font.getlength(run) for run, font in self._runs(text, size))

    def write(
        self, text: str, x: float, baseline: float, size: int, colour: str, room: float = 1000
    ) -> None:
        """The text is set smaller until it fits the room."""
        while size > 1 and self.width(text, size) > room:
            size -= 1
        for run, font in self._runs(text, size):
            self._draw.text((x, baseline), run, fill=colour, font=font, anchor="ls")
            x += font.getlength(run)

    def _runs(self, text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        return [(run[0], self._font(bool(run["latin"]), size)) for run in _RUN.finditer(text)]

    def _load(self, is_latin: bool, size: int) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(io.BytesIO(self._files[is_latin]), size)


def draw(order: Order) -> bytes:
    preview = order.preview
    picture = _table(*order.cloth)
    pen = _Pen(picture, order)

    logo = ImageOps.contain(Image.open(io.BytesIO(order.logo)).convert("RGBA"), (64, 64))
    logo.putalpha(ImageChops.darker(logo.split()[3], _rounded(logo.size, 14, "white").split()[3]))
    picture.alpha_composite(logo, (_LEFT, 60))
    # A name in a script that the typeface lacks is left to the logo.
    if _WRITABLE.fullmatch(order.site_name):
        pen.write(order.site_name, _LEFT + 84, 108, 44, _CREAM, room=_SCORES_END - _LEFT - 84)

    best = max(side.total for side in preview.sides)
    for side, middle in zip(preview.sides, (232, 378), strict=True):
        _write_side(pen, side, middle, is_ahead=side.total == best)
    picture.alpha_composite(Image.new("RGBA", (_SCORES_END - _LEFT, 2), "#ffffff40"), (_LEFT, 304))
    pen.write(preview.caption, _LEFT, 516, 34, _BRASS, room=_SCORES_END - _LEFT)
    pen.write(preview.invitation, _LEFT, 564, 27, _PALE)

    _lay_cards(picture, order.faces)
    if preview.pisti:
        _stamp(picture, pen, f"Pişti! +{preview.pisti}")
    picture.convert("RGB").save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _table(middle: str, rim: str) -> Image.Image:
    picture = Image.new("RGBA", (PICTURE_WIDTH, PICTURE_HEIGHT), _WOOD)
    size = (PICTURE_WIDTH - 2 * _RIM, PICTURE_HEIGHT - 2 * _RIM)
    picture.alpha_composite(_rounded((size[0] + 4, size[1] + 4), 38, _BRASS), (_RIM - 2, _RIM - 2))
    cloth = ImageOps.colorize(Image.radial_gradient("L").resize(size), middle, rim)
    picture.paste(cloth, (_RIM, _RIM), _rounded(size, 36, "white"))
    return picture


def _write_side(pen: _Pen, side: Side, middle: int, *, is_ahead: bool) -> None:
    total, size = str(side.total), 54 if len(side.names) == 1 else 42
    start = _SCORES_END - pen.width(total, 104)
    pen.write(total, start, middle + 36, 104, _BRASS if is_ahead else _CREAM)
    for line, name in enumerate(side.names):
        baseline = middle + size / 3 + (line - (len(side.names) - 1) / 2) * size * 1.25
        pen.write(name, _LEFT, baseline, size, _CREAM, room=start - _LEFT - 24)


def _lay_cards(picture: Image.Image, faces: list[bytes]) -> None:
    for at, svg in enumerate(faces):
        aside = at - (len(faces) - 1) / 2
        card = _card(svg).rotate(-11 * aside - 2, Image.Resampling.BICUBIC, expand=True).reduce(2)
        x = round(_FAN[0] + 72 * aside - card.width / 2)
        y = round(_FAN[1] + 12 * aside**2 - card.height / 2)
        shadow = ImageOps.expand(card.getchannel("A").point(lambda alpha: alpha // 2), 30)
        picture.paste("black", (x - 30, y - 22), shadow.filter(ImageFilter.GaussianBlur(10)))
        picture.alpha_composite(card, (x, y))


def _card(svg: bytes) -> Image.Image:
    """At twice its size, so that it stays sharp when it is turned."""
    width, height = 2 * _CARD[0], 2 * _CARD[1]
    card = _rounded((width, height), 34, "#fffdf7")
    face = resvg_py.svg_to_bytes(svg.decode(), width=width, height=height, skip_system_fonts=True)
    card.alpha_composite(Image.open(io.BytesIO(face)).convert("RGBA"))
    return ImageOps.expand(card, 4)


def _stamp(picture: Image.Image, pen: _Pen, text: str) -> None:
    width = pen.width(text, 48)
    plate = _rounded((round(width) + 64, 80), 40, _BRASS)
    picture.alpha_composite(plate, (_FAN[0] - plate.width // 2, 432))
    pen.write(text, _FAN[0] - width / 2, 488, 48, _INK)


def _rounded(size: tuple[int, int], radius: int, colour: str) -> Image.Image:
    mask = Image.new("L", (size[0] * _OVERSIZE, size[1] * _OVERSIZE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * _OVERSIZE, fill=255)
    shape = Image.new("RGBA", size, colour)
    shape.putalpha(mask.reduce(_OVERSIZE))
    return shape
