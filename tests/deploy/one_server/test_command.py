"""The `pisti` command of the server's root, over programs that only print how they were run."""

import os
import subprocess

import pytest

from tests.deploy.one_server.shipped import moved

AS_SERVICE = (
    "runuser -u pisti -- env -C / HOME=/var/lib/pisti PISTI_DATA=/var/lib/pisti/data installed"
)


@pytest.fixture
def typed(tmp_path):
    for name in ("runuser", "installed"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@"')
        (tmp_path / name).chmod(0o755)
    script = moved("pisti", {"/opt/pisti/bin/pisti": "installed"})
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    return lambda line: subprocess.run(
        ["sh", "-c", script, "pisti", *line.split()], env=path, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("line", "run"),
    [
        ("doctor", f"{AS_SERVICE} doctor --env-file /etc/pisti/pisti.env"),
        ("doctor --json", f"{AS_SERVICE} doctor --env-file /etc/pisti/pisti.env --json"),
        ("archive move", f"{AS_SERVICE} --env-file /etc/pisti/pisti.env archive move"),
        ("", AS_SERVICE),
        ("admin create-admin ayse", f"{AS_SERVICE} admin create-admin ayse"),
        ("admin figures --csv march.csv", "installed admin figures --csv march.csv"),
    ],
)
def test_only_the_services_user_opens_the_data(typed, line, run):
    assert typed(line).stdout.strip() == run


def test_it_starts_no_server_beside_systemds(typed):
    done = typed("up")

    assert (done.returncode, done.stdout) == (2, "")
    assert "systemctl" in done.stderr
