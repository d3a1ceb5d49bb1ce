"""The `pisti` command, with its threads' names shown in /proc as Python knows them."""

import sys
import threading
from importlib.metadata import entry_points
from pathlib import Path


def _run_under_its_name(thread, run=threading.Thread.run):
    Path(f"/proc/self/task/{thread.native_id}/comm").write_text(thread.name[:15])
    run(thread)


if __name__ == "__main__":
    threading.Thread.run = _run_under_its_name
    [command] = entry_points(group="console_scripts", name="pisti")
    sys.exit(command.load()())
