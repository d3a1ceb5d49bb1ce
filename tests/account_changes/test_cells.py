"""Every cell of docs/account-changes.md, as players see it, in both ways to run.

All scenes are performed once for each way, and each test then looks at its own cell. To perform
only some, select their cells, as with `-k "Rematch and Ban and process"`.
"""

import shutil
from collections import defaultdict
from contextlib import contextmanager
from typing import NamedTuple

import pytest
import uvloop
from argon2 import PasswordHasher
from structlog.testing import capture_logs

from tests.account_changes import page
from tests.account_changes.changes import CHANGES, Cell
from tests.account_changes.scenes import all_scenes
from tests.account_changes.sites import both_ways, staged
from tests.servers import lacking
from tests.services.chat.voice.calls import ClusterJanus
from tests.support.shortcuts import cheap_hash

CELLS = list(page.cells())
HAS_JANUS = bool(shutil.which("janus") and shutil.which("envsubst"))


class Performance(NamedTuple):
    # By row and column, a word or what the scene raised.
    seen: dict
    faults: list
    errors: list


def can_be_performed(row):
    return HAS_JANUS or not row.startswith("Voice")


@contextmanager
def voice_settings(folder):
    if not HAS_JANUS:
        yield {"voice": False}
        return
    janus = ClusterJanus(folder)
    janus.start()
    try:
        yield {"janus_url": janus.url, "janus_secret": janus.secret}
    finally:
        janus.kill()


def selected_cells(session):
    chosen = [item.callspec.params for item in session.items if hasattr(item, "callspec")]
    cells = {(one["row"], one["column"]) for one in chosen if {"row", "column"} <= one.keys()}
    return cells or {(row, column) for row, column, _ in CELLS}


async def perform(stage, cells):
    parts = [
        (scene, column)
        for scene in all_scenes()
        for column in CHANGES
        if any((row, column) in cells and can_be_performed(row) for row in scene.rows)
    ]
    results = await stage.run([scene.perform(Cell(stage, column)) for scene, column in parts])
    seen = {}
    for (scene, column), result in zip(parts, results, strict=True):
        words = [result] * len(scene.rows) if isinstance(result, Exception) else result
        seen |= {(row, column): word for row, word in zip(scene.rows, words, strict=True)}
    return seen


@pytest.fixture(scope="module", params=both_ways())
def performance(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cells")

    async def run(settings):
        async with staged(request, folder, **settings) as stage:
            seen = await perform(stage, selected_cells(request.session))
            await stage.site.settle()
            errors = [entry for entry in logged if entry["log_level"] == "error"]
            return Performance(seen, await stage.site.faults(), errors)

    with pytest.MonkeyPatch.context() as patch, capture_logs() as logged:
        patch.setattr(PasswordHasher, "hash", cheap_hash)
        with voice_settings(folder) as settings:
            return uvloop.run(run(settings))


@pytest.mark.parametrize(
    ("row", "column", "word"), CELLS, ids=[f"{row} / {column}" for row, column, _ in CELLS]
)
def test_a_change_does_to_a_feature_what_the_page_says(performance, row, column, word):
    if not can_be_performed(row):
        lacking("Janus is missing: apt-get install janus gettext-base")
    seen = performance.seen[row, column]
    if isinstance(seen, Exception):
        raise seen
    assert seen == word


def test_no_change_leaves_a_fault_for_the_audit_or_an_error_in_the_log(performance):
    assert (performance.faults, performance.errors) == ([], [])


@pytest.mark.quick
def test_the_page_has_each_tested_cell_once_and_no_other():
    tested = [(row, column) for scene in all_scenes() for row in scene.rows for column in CHANGES]
    assert sorted((row, column) for row, column, _ in CELLS) == sorted(tested)


@pytest.mark.quick
def test_every_row_has_two_answers_so_that_its_look_can_fail():
    words = defaultdict(set)
    for row, _, word in CELLS:
        words[row].add(word)
    assert [row for row in words if len(words[row]) < 2] == []
