import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin

import pytest

from deploy.ports import LOOPBACK, free_port
from deploy.process import ServerProcess, run_step
from deploy.services import is_healthy
from tests.deploy.visitor import CREDENTIALS, fetch, sign_up, username
from tests.servers import lacking

pytestmark = [pytest.mark.packaging, pytest.mark.slow, pytest.mark.timeout(1200)]

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def uv():
    found = shutil.which("uv") or next(ROOT.glob(".cache/uv-*/bin/uv"), None)
    return found or lacking("The packaging tests need uv, which `make test` fetches")


@pytest.fixture(scope="module")
def dist(uv, tmp_path_factory):
    """The sdist, and the wheel that is built from it, away from the checkout's own client."""
    if not shutil.which("npm"):
        lacking("Building the wheel needs Node 20.19 or newer")
    folder = tmp_path_factory.mktemp("dist")
    run_step("Building", [uv, "build", "--python", sys.executable, "--out-dir", folder, ROOT])
    return folder


def test_the_wheel_holds_every_package_and_nothing_else(dist):
    [wheel] = dist.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
    packages = {path.name for top in ("libs", "services") for path in ROOT.glob(f"{top}/pisti_*")}
    assert {folder for folder in folders if not folder.endswith(".dist-info")} == packages


def test_an_installed_wheel_serves_the_game_without_node_or_the_checkout(uv, dist, tmp_path):
    [wheel] = dist.glob("*.whl")
    scripts = tmp_path / "venv" / "bin"
    run_step("venv", [uv, "venv", "--seed", "--python", sys.executable, scripts.parent])
    run_step("pip", [scripts / "pip", "install", "--no-compile", wheel], cwd=tmp_path)

    port = free_port()
    url = f"http://{LOOPBACK}:{port}"
    command = [scripts / "pisti", "up", "--port", str(port), "--data", "data"]
    server = ServerProcess(
        "pisti up", command, tmp_path / "log", cwd=tmp_path, env={"PATH": str(scripts)}
    )
    try:
        server.wait_until(lambda: is_healthy(port))
        script = re.search(r'<script[^>]* src="([^"]+)"', fetch(url).decode())[1]
        assert b"/v1" in fetch(urljoin(url, script))
        assert username(url, sign_up(url)) == CREDENTIALS["username"]
    finally:
        server.stop()


def test_building_with_an_old_node_says_what_is_needed(uv, dist, tmp_path):
    node = tmp_path / "node"
    node.write_text("#!/bin/sh\necho v18.19.0\n")
    node.chmod(0o755)
    [sdist] = dist.glob("*.tar.gz")
    build = subprocess.run(
        [uv, "build", "--python", sys.executable, "--wheel", "--out-dir", tmp_path, sdist],
        env={**os.environ, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert build.returncode != 0
    assert "needs Node 20.19 or newer, with npm (found: v18.19.0)" in build.stderr
