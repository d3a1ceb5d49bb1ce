"""Reads the file that a systemd unit names as its `EnvironmentFile`."""

import io
import re
from pathlib import Path
from typing import Final

from dotenv.parser import Binding, parse_stream

from pisti_cli.doctor.findings import Finding
from pisti_platform.settings import CannotStart

_BYTE_ORDER_MARK: Final = "\ufeff"
_REMARK_AFTER_VALUE: Final = re.compile(r"""=\s*("[^"]*"|'[^']*'|[^"'\s].*)\s+#""")


def read(file: Path) -> tuple[dict[str, str], list[Finding]]:
    """Gives the variables, and the lines that systemd would read otherwise than they are meant."""
    try:
        text = file.read_text("utf-8")
    except OSError as error:
        raise CannotStart(f"--env-file: cannot read {file}: {error.strerror}") from None
    except UnicodeError:
        raise CannotStart(f"--env-file: {file} is not text in UTF-8") from None
    if "\0" in text:
        raise CannotStart(f"--env-file: {file} is not text in UTF-8")
    variables, findings = {}, []
    if text.startswith(f"{_BYTE_ORDER_MARK}PISTI_"):
        fault = f"{file} begins with a byte-order mark, so systemd skips its first line."
        findings.append(Finding("problem", fault, "Save it as plain UTF-8."))
    for binding in parse_stream(io.StringIO(text.removeprefix(_BYTE_ORDER_MARK))):
        if binding.key and binding.value is not None:
            variables[binding.key] = binding.value
        if advice := _advice(binding):
            string, line = binding.original
            number = line + string[: -len(string.lstrip())].count("\n")
            findings.append(
                Finding("problem", f"systemd misreads line {number} of {file}.", advice)
            )
    return variables, findings


def _advice(binding: Binding) -> str | None:
    line = binding.original.string.strip()
    if not line or line.startswith(("#", ";")):
        return None
    if line.startswith("export "):
        return "Remove `export`."
    if binding.error or binding.value is None:
        return "Write it as NAME=value, and close any quote."
    return "Put the comment on a line of its own." if _REMARK_AFTER_VALUE.search(line) else None
