"""The manual names all that there is, and points at nothing that there is not."""

import re
from functools import cache
from pathlib import Path

import pytest
import typer
from pydantic import Field

from docs.reference import generate
from docs.reference.settings_page import own_fields
from pisti_cli.main import app
from pisti_platform.settings import Settings
from pisti_wiring.setting_names import SETTINGS, unknown_among

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MANUAL = "".join(page.read_text("utf-8") for page in PAGES)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_every_link_leads_somewhere(page):
    for link in set(re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8"))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT)}" not in readme] == []


def test_every_command_is_described():
    commands = typer.main.get_command(app).commands
    assert [name for name in commands if f"pisti {name}" not in MANUAL] == []


def test_every_setting_is_described():
    reference = (generate.FOLDER / "settings.md").read_text("utf-8")

    assert "TURN_SECONDS" in SETTINGS
    assert [name for name in SETTINGS if f"| `PISTI_{name}` |" not in reference] == []


def test_every_setting_that_the_manual_names_exists():
    assert unknown_among(set(re.findall(r"PISTI_[A-Z_]*[A-Z]\b", MANUAL))) == []


class UndescribedSettings(Settings):
    tea_glasses: int = Field(2, ge=0)


def test_a_setting_with_no_docstring_stops_the_reference():
    with pytest.raises(ValueError, match="tea_glasses needs a docstring"):
        own_fields(UndescribedSettings)


@pytest.mark.parametrize("name", ["settings.md"])
def test_the_reference_is_what_the_code_gives(name):
    is_fresh = (generate.FOLDER / name).read_text("utf-8") == generate.page(name)
    assert is_fresh, "Run `make docs`."
