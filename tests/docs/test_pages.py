"""The manual names all that there is, and points at nothing that there is not."""

import os
import re
from fnmatch import fnmatch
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

pytestmark = pytest.mark.quick

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MANUAL = "".join(page.read_text("utf-8") for page in PAGES)
NOT_OURS = re.compile(r"\..*|__pycache__|node_modules|static|pisti-data")
SOURCE_FILE = re.compile(r"\w\.(py|ts|js|svelte|proto|ya?ml|toml)$")
# The reader or a tool makes these.
NOT_IN_THE_CHECKOUT = {"cosmetics.toml", "my_bot.py", "services/web/node_modules/"}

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


@cache
def checkout():
    """Every file of ours and every folder that holds one, from the root, with a leading slash."""
    paths = set()
    for folder, folders, files in os.walk(ROOT):
        folders[:] = [name for name in folders if name == ".ci" or not NOT_OURS.fullmatch(name)]
        for file in (Path(folder, name).relative_to(ROOT) for name in files):
            paths |= {f"/{path}" for path in (file, *file.parents[:-1])}
    return paths


def missing_paths(text):
    """A path may be given from any folder, as in `rules.py`. Words in capitals stand for any."""
    # Kubernetes labels begin with `pisti/` too.
    folders = {path.rpartition("/")[2] for path in checkout() if "." not in path} - {"pisti"}
    code = " ".join(re.findall(r"```sh.*?```|`[^`\n]+`", text, re.DOTALL))
    modules = re.findall(r"python -m ((?:tests|training|deploy|docs)[\w.]+)", code)
    words = re.findall(r"(?<![\w/.$~:{}-])[\w.*-]+(?:/[\w.*-]*)*", code)
    paths = {
        *(f"{module.replace('.', '/')}*" for module in modules),
        *(word for word in words if SOURCE_FILE.search(word)),
        *(word for word in words if "/" in word and word.partition("/")[0] in folders),
    }
    return sorted(
        path
        for path in paths - NOT_IN_THE_CHECKOUT
        if not any(fnmatch(real, _pattern(path)) for real in checkout())
    )


def _pattern(path):
    return "*/" + re.sub(r"\b[A-Z]{2,}\b", "*", path.rstrip("/"))


@every_page
def test_every_path_that_a_page_names_exists(page):
    assert missing_paths(page.read_text("utf-8")) == []


def test_a_path_that_has_moved_is_found():
    text = "`libs/pisti_rules/`, `hand.py`, `libs/pisti_cli/`, `desk.py`, `python -m tests.gone`"
    assert missing_paths(text) == ["desk.py", "libs/pisti_cli/", "tests/gone*"]


def test_every_page_that_the_code_names_exists():
    sources = [ROOT / path[1:] for path in checkout() if SOURCE_FILE.search(path)]
    named = {
        name for one in sources for name in re.findall(r"docs/[\w/-]+\.md", one.read_text("utf-8"))
    }

    assert "docs/runbook.md" in named
    assert [name for name in named if not (ROOT / name).exists()] == []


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
    named = set(re.findall(r"PISTI_[A-Z_]*[A-Z]\b", MANUAL))
    assert unknown_among(named) == [], "A new one goes in services/pisti_wiring/setting_names.py"


def test_every_refusal_that_a_route_lists_is_in_the_code():
    routes = (generate.FOLDER / "routes.md").read_text("utf-8")
    listed = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"Refusals: [^.]*", routes))))
    sources = [*ROOT.glob("libs/**/*.py"), *ROOT.glob("services/pisti_*/**/*.py")]
    code = "".join(source.read_text("utf-8") for source in sources)

    assert "not_your_turn" in listed
    assert [name for name in listed if f'"{name}"' not in code] == []


class UndescribedSettings(Settings):
    tea_glasses: int = Field(2, ge=0)


def test_a_setting_with_no_docstring_stops_the_reference():
    with pytest.raises(ValueError, match="tea_glasses needs a docstring"):
        own_fields(UndescribedSettings)


@pytest.mark.parametrize("name", generate.PAGES)
def test_the_reference_is_what_the_code_gives(name):
    is_fresh = (generate.FOLDER / name).read_text("utf-8") == generate.page(name)
    assert is_fresh, "Run `make generate`."
