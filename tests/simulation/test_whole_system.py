"""A quick batch of seeds, and the proof that the checker can fail."""

import subprocess
import sys

import pytest

from tests.faults import checker

QUICK_BATCH = 30


def simulate(*arguments):
    """In a process of its own, as it takes over the clock and the garbage collector."""
    command = [sys.executable, "-m", "tests.simulation", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stderr == ""
    return done.returncode, done.stdout


@pytest.fixture(scope="module")
def batch():
    return simulate("--seeds", QUICK_BATCH)


def test_no_play_and_no_chip_is_lost(batch):
    status, output = batch
    assert status == 0, output
    assert output.count(", ok\n") == QUICK_BATCH


def test_a_seed_alone_repeats_what_it_did_in_the_batch(batch):
    _, alone = simulate("--first", QUICK_BATCH - 1, "--seeds", 2)
    assert alone.splitlines()[:2] == batch[1].splitlines()[-3:-1]


@pytest.mark.parametrize("seeds", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_twenty_table_replicas_on_two_log_databases_lose_nothing(seeds):
    shape = ("--table-replicas", 20, "--log-databases", 2, "--groups", 4)
    status, output = simulate("--seeds", seeds, *shape)
    assert (status, output.count(", ok\n")) == (0, seeds), output


@pytest.mark.parametrize(
    ("bug", "symptom"),
    [
        ("early-acknowledgement", checker.PLAY_LOST),
        ("no-fence", checker.STRAY_WRITE),
        ("no-deduplication", checker.AUDIT),
    ],
)
def test_a_planted_bug_is_found(bug, symptom):
    status, output = simulate("--plant", bug, "--seeds", 100, "--until", symptom)
    assert (status, symptom in output) == (1, True), output
