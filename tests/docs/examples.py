"""Runs a page's examples as its reader would: in order, in one shell.

An `sh` or `python` block is an example. A `text` block is what the example before it prints, with
`…` for any text. A comment on the line above a block keeps it from being run with the others.
"""

import doctest
import re
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes import environment

DOCS = Path(__file__).parents[2] / "docs"
GENERATOR = DOCS.parent / ".cache" / "openapi-python-client"

_BLOCK = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_END = "\f"
# The reader types the password, and has installed the generator and what its code imports.
_PRELUDE = f"""
pisti() {{ command pisti "$@" <<< "a long staff password"; }}
python() {{ PYTHONPATH=$(echo "{GENERATOR}"/lib/*/site-packages) command python "$@"; }}
PATH="$PATH:{GENERATOR}/bin"
"""


@dataclass
class Example:
    comment: str
    command: str
    shown: str = "…"

    def could_print(self, printed):
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        return doctest.OutputChecker().check_output(self.shown.replace("…", "..."), printed, flags)


def examples_in(markdown):
    examples = []
    for comment, language, text in _BLOCK.findall(markdown):
        if language == "text":
            examples[-1].shown = text
        else:
            commands = {"sh": text, "python": f"python - <<'PYTHON'\n{text}PYTHON\n"}
            examples.append(Example(comment, commands[language]))
    return examples


class Reader:
    """Someone with the `pisti` command and a folder, whose ports are not those of the pages."""

    def __init__(self, folder, ports):
        self.folder = folder
        self._ports = ports
        self.environment = environment({"PISTI_STAFF_SESSION_FILE": str(folder / "session.json")})
        self.environment["PATH"] = f"{sysconfig.get_path('scripts')}:{self.environment['PATH']}"

    def read(self, page):
        markdown = (DOCS / page).read_text("utf-8")
        for written, free in self._ports.items():
            markdown = re.sub(rf"\b{written}\b", str(free), markdown)
        return examples_in(markdown)

    def follow(self, examples):
        """Fails at the first example that fails, or that prints something else than is shown."""
        examples = [example for example in examples if not example.comment]
        assert examples
        script = "".join(f"{example.command}printf '{_END}'\n" for example in examples)
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", _PRELUDE + script],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        *outputs, last_words = done.stdout.split(_END)
        for example, printed in zip(examples, outputs, strict=False):
            assert example.could_print(printed), f"{example.command}\nprinted:\n{printed}"
        assert len(outputs) == len(examples), (
            f"{examples[len(outputs)].command}\nfailed:\n{last_words}{done.stderr}"
        )
