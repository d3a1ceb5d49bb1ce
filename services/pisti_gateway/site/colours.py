"""Turns the operator's three colours into those of the client's theme.css.

A colour keeps its hue, and is made lighter or darker until the text on it or in it can be read.
"""

import re
from typing import Final, NamedTuple

from coloraide import Color

from pisti_gateway.site.settings import BrandSettings
from pisti_platform.settings import CannotStart

# WCAG asks for 4.5 and 3. The rest allows for a button's hover, and the pattern on the cloth.
_TEXT: Final = 5.2
_OUTLINE: Final = 3.2
_STEP: Final = 0.005

_WHITE: Final = "#ffffff"
_BLACK: Final = "#000000"
_BRASS: Final = "#eec06a"

# CSS custom properties, without their dashes.
Variables = dict[str, str]


class Palette(NamedTuple):
    light: Variables
    dark: Variables
    # Of the browser's own bar.
    bar: str | None


class _Theme(NamedTuple):
    # Those of theme.css that text may stand on.
    backgrounds: tuple[str, ...]
    # The range of the page's lightness, in OKLCH.
    page: tuple[float, float]
    # How much lighter than the page these are.
    surface: float
    sunken: float
    line: float
    # Which way text lies from the page: -1 is darker.
    way: int


_LIGHT: Final = _Theme(("#f5ead6", "#fffaf0", "#efe2c9"), (0.93, 1), 0.045, -0.03, -0.1, -1)
_DARK: Final = _Theme(("#1c120d", "#2b1d15", "#1a100b"), (0.1, 0.24), 0.05, -0.015, 0.14, 1)


def palette(settings: BrandSettings) -> Palette:
    brand = _read("PISTI_SITE_COLOUR", settings.site_colour)
    page = _read("PISTI_SITE_PAGE_COLOUR", settings.site_page_colour)
    table = _read("PISTI_SITE_TABLE_COLOUR", settings.site_table_colour)
    light, dark = _theme(_LIGHT, brand, page), _theme(_DARK, brand, page)
    if table:
        light |= _cloth(table)
    return Palette(light, dark, dark.get("page") or brand)


def _read(setting: str, typed: str | None) -> str | None:
    if typed is None:
        return None
    typed = typed.strip()
    try:
        colour = Color(f"#{typed}" if re.fullmatch(r"([0-9a-fA-F]{3}){1,2}", typed) else typed)
    except (ValueError, OverflowError):
        raise CannotStart(f"{setting}: must be a colour of CSS, as in #1d4ed8 or navy") from None
    if colour.alpha() < 1:
        raise CannotStart(f"{setting}: must not be transparent")
    return _hex(colour)


def _theme(theme: _Theme, brand: str | None, page: str | None) -> Variables:
    variables: Variables = {}
    backgrounds = theme.backgrounds
    if page:
        variables = _surfaces(theme, page)
        backgrounds = (variables["page"], variables["surface"], variables["sunken"])
        tint = _shade(page, _lightness(variables["page"]), 0.03)
        variables["ink"] = _apart(tint, backgrounds, 12, theme.way)
        variables["muted"] = _apart(tint, backgrounds, 6, theme.way)
        variables["edge"] = _apart(tint, backgrounds, _OUTLINE, theme.way)
    if brand:
        variables["accent"] = _apart(brand, backgrounds, _TEXT, theme.way)
        # So that a white button shows on the light page, and a black one on the dark page.
        variables |= _button(_apart(brand, backgrounds, 1.3 if theme.way < 0 else 2.2, theme.way))
    return variables


def _surfaces(theme: _Theme, colour: str) -> Variables:
    least, most = theme.page
    own = _lightness(colour)
    lightness = min(max(own, least), most)
    # A colour that suits this theme is taken as it is. Any other only tints the page.
    chroma = 0.1 if lightness == own else 0.03
    return {
        "page": _shade(colour, lightness, chroma),
        "surface": _shade(colour, lightness + theme.surface, chroma),
        "sunken": _shade(colour, lightness + theme.sunken, chroma),
        "line": _shade(colour, lightness + theme.line, chroma),
    }


def _button(colour: str) -> Variables:
    if _contrast(colour, _BLACK) >= 7:
        return {"button": colour, "on-button": _BLACK}
    return {"button": _apart(colour, (_WHITE,), _TEXT, -1), "on-button": _WHITE}


def _cloth(colour: str) -> Variables:
    # The middle of the table is its lightest part, and brass is the darkest text on it.
    middle = _apart(_shade(colour, _lightness(colour) + 0.08), (_BRASS,), 4.5, -1)
    lightness = _lightness(middle)
    return {
        "cloth-middle": middle,
        "cloth": _shade(middle, lightness - 0.08),
        "cloth-rim": _shade(middle, lightness - 0.14),
        "cloth-sunken": _shade(middle, lightness - 0.17),
        "cloth-muted": _shade(middle, 0.91, 0.025),
        "cloth-edge": _shade(middle, 0.81, 0.04),
    }


def _apart(colour: str, others: tuple[str, ...], contrast: float, way: int) -> str:
    """The nearest shade, that way, that has this contrast with all the others."""

    def is_apart(shade: str) -> bool:
        return all(_contrast(shade, other) >= contrast for other in others)

    if is_apart(colour):
        return colour
    near, far = _lightness(colour), float(way > 0)
    while abs(far - near) > _STEP:
        middle = (near + far) / 2
        near, far = (near, middle) if is_apart(_shade(colour, middle)) else (middle, far)
    return _shade(colour, far)


def _shade(colour: str, lightness: float, most_chroma: float = 1) -> str:
    _, chroma, hue = Color(colour).convert("oklch").coords(nans=False)
    return _hex(Color("oklch", [min(max(lightness, 0), 1), min(chroma, most_chroma), hue]))


def _lightness(colour: str) -> float:
    return Color(colour).convert("oklch")["lightness"]


def _contrast(one: str, other: str) -> float:
    return Color(one).contrast(other)


def _hex(colour: Color) -> str:
    return colour.convert("srgb").fit(method="raytrace", pspace="oklch").to_string(hex=True)
