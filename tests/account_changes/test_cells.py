"""Every cell of docs/account-changes.md, as players see it, in both ways to run.

All scenes are performed once for each way, and each test then looks at its own cell. To perform
only some, select their cells, as with `-k "Rematch and Ban and process"`.
"""

import shutil
from collections import Counter, defaultdict
from contextlib import contextmanager
from typing import NamedTuple

import pytest
import uvloop
from argon2 import PasswordHasher
from structlog.testing import capture_logs

from tests.account_changes import page
from tests.account_changes.changes import CHANGES, Cell
from tests.account_changes.scenes import all_scenes
from tests.account_changes.sites import staged
from tests.servers import lacking
from tests.services.chat.voice.calls import ClusterJanus
from tests.support.shortcuts import cheap_hash

# The first test of each way waits for all the scenes.
pytestmark = pytest.mark.timeout(900)

WORDS = {(row, column): word for row, column, word in page.cells()}
UNTOUCHED = {"stays", "yes", "paid", "nothing"}
HAS_JANUS = bool(shutil.which("janus") and shutil.which("envsubst"))


class Performance(NamedTuple):
    # By row and column, a word or what the scene raised.
    seen: dict
    faults: list
    errors: list

    def word(self, row, column):
        if not can_be_performed(row):
            lacking("Janus is missing: apt-get install janus gettext-base")
        if isinstance(seen := self.seen[row, column], Exception):
            raise seen
        return seen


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


def selected_cells(request):
    """Those of this run's tests that take the fixture. If none names a cell, all."""
    users = [item for item in request.session.items if request.fixturename in item.fixturenames]
    chosen = [item.callspec.params for item in users if "row" in item.fixturenames]
    return {(one["row"], one["column"]) for one in chosen} or WORDS.keys()


def each_outcome_once():
    """Of the columns in which a scene should end alike, takes the one that is least used."""
    uses, cells = Counter(), set()
    for scene in all_scenes():
        alike = defaultdict(list)
        for column in CHANGES:
            alike[tuple(WORDS.get((row, column)) for row in scene.rows)].append(column)
        for columns in alike.values():
            column = min(columns, key=uses.__getitem__)
            uses[column] += 1
            cells |= {(row, column) for row in scene.rows}
    return cells


def for_each_cell(fast):
    """The others are slow."""
    cells = [
        pytest.param(*cell, id=" / ".join(cell), marks=[] if cell in fast else pytest.mark.slow)
        for cell in WORDS
    ]
    return pytest.mark.parametrize(("row", "column"), cells)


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


def performance(request, folder, *, in_cluster):
    async def run(settings):
        async with staged(request, folder, in_cluster=in_cluster, **settings) as stage:
            seen = await perform(stage, selected_cells(request))
            await stage.settle()
            errors = [entry for entry in logged if entry["log_level"] == "error"]
            return Performance(seen, await stage.site.faults(), errors)

    with pytest.MonkeyPatch.context() as patch, capture_logs() as logged:
        patch.setattr(PasswordHasher, "hash", cheap_hash)
        with voice_settings(folder) as settings:
            return uvloop.run(run(settings))


@pytest.fixture(scope="module")
def in_one_process(request, tmp_path_factory):
    return performance(request, tmp_path_factory.mktemp("cells"), in_cluster=False)


@pytest.fixture(scope="module")
def in_a_cluster(request, tmp_path_factory):
    return performance(request, tmp_path_factory.mktemp("cells"), in_cluster=True)


@for_each_cell(fast=WORDS)
def test_one_process_does_what_the_page_says(in_one_process, row, column):
    assert in_one_process.word(row, column) == WORDS[row, column]


def test_one_process_is_left_with_no_fault_and_has_logged_no_error(in_one_process):
    assert (in_one_process.faults, in_one_process.errors) == ([], [])


@pytest.mark.cluster
@for_each_cell(fast=each_outcome_once())
def test_a_cluster_does_what_the_page_says(in_a_cluster, row, column):
    assert in_a_cluster.word(row, column) == WORDS[row, column]


@pytest.mark.cluster
def test_a_cluster_is_left_with_no_fault_and_has_logged_no_error(in_a_cluster):
    assert (in_a_cluster.faults, in_a_cluster.errors) == ([], [])


@pytest.mark.quick
def test_the_cells_that_are_not_slow_in_a_cluster_show_every_change_and_every_row_at_work():
    affected = [cell for cell in each_outcome_once() if WORDS[cell] not in UNTOUCHED]
    assert {row for row, _ in affected} == {row for row, _ in WORDS}
    assert {column for _, column in affected} == CHANGES.keys()


@pytest.mark.quick
def test_the_page_has_each_tested_cell_once_and_no_other():
    tested = [(row, column) for scene in all_scenes() for row in scene.rows for column in CHANGES]
    assert sorted((row, column) for row, column, _ in page.cells()) == sorted(tested)


@pytest.mark.quick
def test_every_row_has_two_answers_so_that_its_look_can_fail():
    words = defaultdict(set)
    for (row, _), word in WORDS.items():
        words[row].add(word)
    assert [row for row in words if len(words[row]) < 2] == []
