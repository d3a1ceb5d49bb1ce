import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from pisti_cli.arena.games import estimate_points, estimate_share
from tests.services.cli.invocation import PISTI, pisti

SHORT = ("--pairs", 6, "--matches", 2)
DOCS = Path(__file__).parents[3] / "docs" / "bots.md"


def arena(*arguments):
    status, out, err = pisti("arena", *arguments, "--json")
    assert status == 0, err
    return json.loads(out)


def python(code):
    return shlex.join([sys.executable, "-c", code])


def test_a_bot_draws_with_itself_since_each_deal_is_played_from_both_sides():
    result = arena("medium", "MEDIUM", *SHORT, "--players", 4, "--rules", "Café")

    assert result["hands"] == {"pairs": 6, "mean": 0, "low": 0, "high": 0}
    assert (result["matches"]["mean"], result["rules"], result["players"]) == (0.5, "cafe", 4)


def test_a_command_plays_as_the_level_that_it_runs_and_swapping_bots_turns_the_result():
    command = shlex.join([*PISTI, "bot", "--level", "easy"])

    built_in, outside = arena("medium", "easy", *SHORT), arena(command, "medium", *SHORT)

    assert outside["hands"]["mean"] == -built_in["hands"]["mean"] != 0
    assert outside["matches"]["mean"] == 1 - built_in["matches"]["mean"]


def test_progress_goes_to_standard_error_and_the_report_has_intervals():
    status, out, err = pisti("arena", "medium", "easy", *SHORT)

    assert (status, err.splitlines()[-1]) == (0, "Matches: 2 of 2 pairs")
    assert re.search(r"Points a hand: [+-][\d.]+ \(95% interval \S+ to \S+; 6 pairs\)", out)


def test_the_bot_in_the_docs_is_twenty_lines_and_beats_one_that_plays_its_first_card():
    code = re.search(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1]
    first_card = "import json, sys\nfor l in sys.stdin: print(json.loads(l)['hand'][0], flush=True)"

    result = arena(python(code), python(first_card), "--pairs", 20, "--matches", 0)

    assert len(code.splitlines()) <= 20
    assert (result["hands"]["low"] > 0, result["matches"]) == (True, None)


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        ("haard", "is not a level (easy, medium, hard), and cannot be run"),
        ("", "it is empty"),
        ("python 'bot.py", "No closing quotation"),
        (python("raise SystemExit(3)"), "exited with status 3"),
        (python("input(); print('hello')"), "answered 'hello', which is not a card"),
        (python("import json; print(json.loads(input())['face_up'])"), "which it does not hold"),
        (python("input(); print('x' * 100_000, end='', flush=True)"), "which is not a card"),
    ],
)
def test_a_bot_that_fails_is_named_with_its_fault(bot, complaint):
    status, out, err = pisti("arena", "easy", bot)

    assert (status, out) == (1, "")
    assert complaint in err


def test_a_bot_that_hangs_is_given_up_and_ended():
    status, _, err = pisti(
        "arena", python("import time; time.sleep(600)"), "easy", "--timeout", 0.1
    )

    assert status == 1
    assert "gave no answer in 0.1 s" in err
    assert '"hand": [' in err


@pytest.mark.parametrize(
    "options",
    ["--pairs 1", "--pairs 0 --matches 0", "--players 3", "--rules bridge", "--timeout nan"],
)
def test_a_bad_option_is_named(options):
    status, _, err = pisti("arena", "easy", "easy", *options.split())

    assert status == 2
    assert options.split()[0] in err


def test_ctrl_c_reports_what_has_been_played():
    with subprocess.Popen(
        [*PISTI, "arena", "medium", "easy", "--pairs", "2", "--matches", "100000", "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        while b"2 of 2" not in running.stderr.readline():
            assert running.poll() is None
        running.send_signal(signal.SIGINT)
        out, _ = running.communicate()

    assert (running.returncode, json.loads(out)["hands"]["pairs"]) == (130, 2)


@pytest.mark.parametrize("pairs", [2, 3, 5, 40])
def test_an_interval_holds_the_true_mean_95_times_in_100(pairs):
    chance = Random(pairs)
    estimates = [estimate_points([chance.gauss(2, 8) for _ in range(pairs)]) for _ in range(2000)]

    assert sum(one.low < 2 < one.high for one in estimates) == pytest.approx(1900, abs=30)


def test_a_clean_sweep_of_a_few_matches_is_not_called_certain():
    _, share, low, high = estimate_share([1] * 5)

    assert (share, high) == (1, 1)
    assert low < 0.6
