import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def test_one_client_plays_on_every_kind_of_server_and_the_figures_are_written(tmp_path):
    names = ["embedded", "colyseus", "boardgame_io"]
    sizes = "--rate=20 --tables=2 --idle-tables=2 --warm-seconds=0 --seconds=2"
    command = [sys.executable, "-m", "tests.benchmarks.side_by_side", *sizes.split()]
    command += [f"--json={tmp_path / 'bench.json'}", *(f"--only={name}" for name in names)]

    done = subprocess.run(command, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    results = json.loads((tmp_path / "bench.json").read_text())
    assert list(results) == names
    for figures in results.values():
        assert {"cpu_us", "kb_per_table"} < figures.keys()
        assert (figures["unseen"], figures["p99_ms"] > 0) == (0, True)
