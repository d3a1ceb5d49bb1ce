import re
from pathlib import Path

import pytest
from coloraide import Color

from pisti_gateway.site.colours import palette
from pisti_gateway.site.settings import BrandSettings

THEME = (Path(__file__).parents[4] / "services/web/src/styles/theme.css").read_text()
COLOURS = ["white", "black", "gray", "yellow", "lime", "blue", "red", "#ff69b4", "#003", "#0aa"]


def built_in(selector):
    block = THEME.partition(f"\n{selector} {{")[2].partition("}")[0]
    return dict(re.findall(r"--([\w-]+): (#\w+);", block))


def themes(**settings):
    """As the browser works them out."""
    own, light = palette(BrandSettings(**settings)), built_in(":root")
    assert own.light.keys() | own.dark.keys() <= light.keys()
    return light | own.light, light | own.light | built_in(":root[data-theme='dark']") | own.dark


def contrast(theme, one, other):
    return Color(theme[one]).contrast(theme[other])


@pytest.mark.parametrize("page", [None, *COLOURS])
def test_text_can_be_read_whatever_the_colours(page):
    for brand in (None, *COLOURS[:4]):
        for theme in themes(site_colour=brand, site_page_colour=page):
            assert contrast(theme, "on-button", "button") >= 4.5
            for behind in ("page", "surface", "sunken"):
                for text in ("ink", "muted", "accent", "warning", "good"):
                    assert contrast(theme, text, behind) >= 4.5, (brand, text, behind)
                assert contrast(theme, "edge", behind) >= 3


@pytest.mark.parametrize("cloth", COLOURS)
def test_text_can_be_read_on_any_cloth(cloth):
    theme, _ = themes(site_table_colour=cloth)

    for behind in ("cloth", "cloth-middle", "cloth-rim", "cloth-sunken"):
        for text in ("cream", "brass", "cloth-muted"):
            assert contrast(theme, text, behind) >= 4.5


def test_colours_that_can_be_read_are_used_as_they_are():
    light, _ = themes(site_colour=" 1D4ED8 ", site_page_colour="White", site_table_colour="#123456")

    assert (light["button"], light["accent"]) == ("#1d4ed8", "#1d4ed8")
    assert light["page"] == "#ffffff"
    assert Color(light["cloth"]).delta_e("#123456") < 1


def test_a_light_button_keeps_its_colour_and_gets_dark_text():
    _, dark = themes(site_colour="gold")

    assert (dark["button"], dark["on-button"]) == ("#ffd700", "#000000")
