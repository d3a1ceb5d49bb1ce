import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from deploy.kafka import require_kafka
from deploy.ports import LOOPBACK, free_port, is_free
from deploy.postgres import require_postgres
from deploy.process import MissingProgram, ServerProcess
from tests.deploy.visitor import CREDENTIALS, sign_up, username
from tests.servers import lacking

ROOT = Path(__file__).parents[2]


def command(port, data):
    return [sys.executable, "-m", "deploy.cluster", "--port", str(port), "--data", data]


def refusal(port, data):
    done = subprocess.run(command(port, data), cwd=ROOT, capture_output=True, text=True)
    assert done.returncode != 0
    return done.stderr


@contextmanager
def cluster(data, log, stop_signal):
    """Gives the address that the command prints. Afterwards, every port that it named is free."""
    process = ServerProcess(
        "The cluster", command(free_port(), data), log, stop_signal=stop_signal, cwd=ROOT
    )
    try:
        process.wait_until(lambda: b"http://" in process.output(), seconds=400)
        yield re.search(r"http://\S+", process.output().decode())[0]
    finally:
        process.stop()
    ports = re.findall(rf"{LOOPBACK}:(\d+)", process.output().decode())
    assert [is_free(int(port)) for port in ports] == [True, True, True]


@pytest.mark.slow
@pytest.mark.cluster
@pytest.mark.timeout(900)
def test_the_cluster_keeps_its_accounts_and_its_key_between_runs(tmp_path):
    try:
        require_kafka()
        require_postgres()
    except MissingProgram as missing:
        lacking(str(missing))
    data = tmp_path / "pişti data"
    with cluster(data, tmp_path / "log", signal.SIGINT) as url:
        token = sign_up(url)
        assert "Another cluster is running" in refusal(free_port(), data)
    with cluster(data, tmp_path / "log", signal.SIGTERM) as url:
        assert username(url, token) == CREDENTIALS["username"]


def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as occupant:
        port = occupant.getsockname()[1]
        assert f"Port {port} is in use" in refusal(port, tmp_path)


@pytest.mark.parametrize("port", ["0", "65536", "http"])
def test_what_is_not_a_port_is_refused(tmp_path, port):
    assert "is not a number from 1 to 65535" in refusal(port, tmp_path)
