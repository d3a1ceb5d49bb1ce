"""The sets of table chat, of addresses and of names, all model-written and model-labelled.

A heading such as `[spam]` labels the lines below it.
"""

import re
from pathlib import Path
from typing import Final

SETS: Final = sorted(Path(__file__).with_name("table_chat").glob("*.txt"))
# Neither the rules nor the model may learn from the other one, which measures them.
STUDIED: Final = [path for path in SETS if path.stem != "unseen"]
# Links and phone numbers, and the innocent lines that look like them.
ADDRESS_SETS: Final = sorted(Path(__file__).with_name("addresses").glob("*.txt"))
NAME_SETS: Final = sorted(Path(__file__).with_name("names").glob("*.txt"))


def lines_by_label(path: Path) -> dict[str, list[str]]:
    _, *parts = re.split(r"^\[(\w+)\]$", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    sections = zip(parts[::2], parts[1::2], strict=True)
    return {label: lines.strip("\n").split("\n") for label, lines in sections}
