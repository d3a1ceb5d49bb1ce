"""The feature that docs/contributing.md builds fits today's code, and works."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/contributing.md").read_text("utf-8")
PATCH = "".join(re.findall(r"^```diff\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL))

pytestmark = pytest.mark.skipif(
    "GetBestWin" in (ROOT / "proto/pisti/wallet/v1/wallet.proto").read_text("utf-8"),
    reason="The reader has built it in this checkout.",
)


def run(folder, command, given=""):
    paths = {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PYTHONPATH": f"{folder}/libs:{folder}/services",
    }
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", command],
        cwd=folder,
        env=os.environ | paths,
        input=given,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.quick
def test_every_step_fits_the_code():
    changed = run(ROOT, "git apply -p0 --check --numstat", PATCH)
    assert len(changed.splitlines()) == PATCH.count("\n+++ ") > 0


@pytest.mark.slow
def test_the_finished_feature_passes_its_test_and_the_type_checks(tmp_path):
    left_out = shutil.ignore_patterns(".*", "node_modules", "pisti-data", "__pycache__")
    shutil.copytree(ROOT, tmp_path, ignore=left_out, dirs_exist_ok=True)
    (tmp_path / "services/web/node_modules").symlink_to(ROOT / "services/web/node_modules")

    run(tmp_path, "git apply -p0", PATCH)
    run(tmp_path, "python proto/generate.py")
    run(tmp_path, "python -m pisti_gateway.describe_api | npm --prefix services/web run api-types")

    assert "1 passed" in run(tmp_path, "pytest tests/services/wallet -k best_win")
    run(tmp_path, "mypy services/pisti_wallet && npm --prefix services/web run check")
