"""The trainer in C, which has its own copy of the rules and of Hard."""

import json
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

from pisti_rules.deal import Deal
from pisti_rules.hand import start_hand
from pisti_rules.match import Match, play_card
from pisti_rules.rulesets import RULE_SETS
from pisti_rules.views import view_of
from pisti_strategy.levels import Level
from pisti_strategy.players import choose
from tests.servers import lacking

SOURCE = Path(__file__).parents[2] / "training" / "hard"
WEIGHTS = {
    2: files("pisti_strategy") / "weights" / "tekli.bin",
    4: files("pisti_strategy") / "weights" / "esli.bin",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    if not shutil.which("gcc"):
        lacking("GCC is missing: apt-get install gcc libc6-dev")
    build = tmp_path_factory.mktemp("training")

    def run(program, *arguments):
        subprocess.run(["make", "-sC", SOURCE, f"BUILD={build}", build / program], check=True)
        command = [build / program, *map(str, arguments)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    return run


def lead_over(run, players, weights, rival, pairs):
    """The low end of the interval."""
    words = run(f"duel-{players}", "hands", "classic", weights, rival, pairs, 1).split()
    return float(words[3]) - float(words[4].lstrip("±"))


@pytest.mark.parametrize("players", WEIGHTS)
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_hard_in_c_plays_and_scores_as_hard_in_python(run, rules, players):
    shown = run(f"duel-{players}", "show", rules.name, WEIGHTS[players], WEIGHTS[players], 2, 7)

    hands = [json.loads(line) for line in shown.splitlines()]
    assert any(max(hand["totals"]) > 80 for hand in hands)
    for hand in hands:
        deal = Deal(tuple(hand["deck"]), tuple(hand["turned_jacks"]))
        match = Match(101, 1, start_hand(rules, players, players - 1, deal), ())
        for card in hand["plays"]:
            view = view_of(match, match.hand.turn)._replace(totals=tuple(hand["totals"]))
            assert choose(view, Level.HARD) == card
            match = play_card(match, view.seat, card)
        assert list(match.totals) == hand["scores"]


@pytest.mark.parametrize(("players", "points"), [(2, 1.5), (4, 1.0)])
def test_the_weights_that_ship_beat_the_counting_bot(run, players, points):
    assert lead_over(run, players, WEIGHTS[players], "count", 5000) > points


def test_a_seed_reproduces_its_weights_and_another_seed_does_not(run, tmp_path):
    trained = []
    for seed in (1, 1, 2):
        run("train-2", 500, seed, tmp_path / "weights.bin")
        trained.append((tmp_path / "weights.bin").read_bytes())

    assert trained[0] == trained[1] != trained[2]


def test_more_self_play_makes_a_stronger_player(run, tmp_path):
    for hands in (500, 20_000):
        run("train-2", hands, 1, tmp_path / f"{hands}.bin")

    assert lead_over(run, 2, tmp_path / "20000.bin", tmp_path / "500.bin", 2000) > 0
