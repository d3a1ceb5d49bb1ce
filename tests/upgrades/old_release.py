"""The release 0a59b82 itself, taken from git and run with this environment's packages."""

import subprocess
import sys
import sysconfig
from pathlib import Path

from deploy.process import run_step
from tests.servers import lacking

COMMIT = "0a59b82"

_ROOT = Path(__file__).parents[2]


class OldRelease:
    def __init__(self, folder):
        archive = subprocess.run(
            ["git", "-C", _ROOT, "archive", COMMIT, "libs", "services"], capture_output=True
        )
        if archive.returncode:
            lacking(f"The commit {COMMIT} is missing from this clone. Run `git fetch --unshallow`.")
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        self.folder = folder

    def python(self, *statements):
        """With -S no .pth file is read, so today's code cannot be imported."""
        packages = [self.folder / "libs", self.folder / "services", sysconfig.get_path("purelib")]
        prologue = f"import sys; sys.path += {list(map(str, packages))!r}"
        return [sys.executable, "-I", "-S", "-c", "; ".join([prologue, *statements])]

    def pisti(self, *statements):
        """Its command, with these statements run first."""
        return self.python(*statements, "from pisti_cli.main import main", "main()")

    def make_keys(self, folder):
        make = f"keys.ensure_service_keys(pathlib.Path({str(folder)!r}))"
        run_step("keys", self.python("import pathlib, pisti_platform.rpc.keys as keys", make))
