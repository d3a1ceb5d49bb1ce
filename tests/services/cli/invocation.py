"""Runs `pisti` as its own process, as a user does."""

import os
import subprocess
import sys

PISTI = (sys.executable, "-m", "pisti_cli.main")


def pisti(*arguments, stdin=b"", **environment):
    done = subprocess.run(
        [*PISTI, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=os.environ | {"LC_ALL": "C.UTF-8"} | environment,
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()
