"""A short chaos run, and the proof that its checker can fail."""

import subprocess
import sys

import pytest

from deploy.kafka import LocalKafka
from deploy.postgres import LocalPostgres
from deploy.process import MissingProgram
from tests.faults import checker
from tests.servers import lacking

pytestmark = [pytest.mark.cluster, pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.fixture
def chaos(tmp_path):
    try:
        LocalKafka(tmp_path), LocalPostgres(tmp_path)
    except MissingProgram as missing:
        lacking(str(missing))

    def run(*arguments):
        command = [sys.executable, "-m", "tests.chaos", "--matches", "8", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


def test_nothing_is_lost_to_crashes_failovers_a_clock_step_a_cut_and_a_full_disk(chaos):
    # How long a failover stalls play is for the full run to measure, on a quiet machine.
    status, output = chaos("--faults", 7, "--failover-limit", "inf")

    assert status == 0, output
    assert "plays lost: 0\n" in output and "chips adrift: 0\n" in output


@pytest.mark.parametrize(
    ("bugs", "faults", "symptoms"),
    [
        (["early-acknowledgement", "no-fence"], 2, [checker.PLAY_LOST, checker.STRAY_WRITE]),
        (["no-deduplication"], 0, [checker.AUDIT]),
    ],
)
def test_planted_bugs_are_found(chaos, bugs, faults, symptoms):
    # Matches that lost a play never end, and the others must.
    patience = 15 if faults else 240
    status, output = chaos(
        "--faults", faults, "--patience", patience, *map("--plant={}".format, bugs)
    )

    verdict = output.partition("FAILED: ")[2]
    assert status == 1, output
    assert [symptom for symptom in symptoms if symptom not in verdict] == [], output
