import json
import subprocess
import sys

import pytest

from tests.benchmarks.side_by_side import in_turn, medians


def test_the_sides_take_turns_and_a_peer_without_a_target_runs_once():
    turns = in_turn(["embedded", "colyseus", "boardgame_io"], rounds=2)

    assert [name for _, name in turns] == [
        *("embedded", "colyseus", "boardgame_io"),
        *("embedded", "colyseus"),
    ]


def test_each_figure_is_the_median_of_the_runs_that_have_it():
    runs = [{"cpu_us": 300, "kb_per_table": 20}, {"cpu_us": 100}, {"cpu_us": 120}]

    assert medians(runs) == {"cpu_us": 120, "kb_per_table": 20}


@pytest.mark.slow
def test_one_client_plays_on_every_kind_of_server_and_the_figures_are_written(tmp_path):
    names = ["embedded", "colyseus", "boardgame_io"]
    sizes = "--rate=20 --tables=2 --idle-tables=2 --warm-seconds=0 --seconds=2 --rounds=1"
    command = [sys.executable, "-m", "tests.benchmarks.side_by_side", *sizes.split()]
    command += [f"--json={tmp_path / 'bench.json'}", *(f"--only={name}" for name in names)]

    done = subprocess.run(command, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    results = json.loads((tmp_path / "bench.json").read_text())
    assert list(results) == names
    for figures in results.values():
        assert {"cpu_us", "kb_per_table"} < figures.keys()
        assert (figures["unseen"], figures["p99_ms"] > 0) == (0, True)
