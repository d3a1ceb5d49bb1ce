"""Reads the cells of docs/account-changes.md, which are what the tests expect."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/account-changes.md"


def cells():
    """Each as its row, its column and its words. A row is named as in `Queue: a lounge ticket`."""
    for table in re.findall(r"^\| Feature \|.*\n(?:\|.*\n)+", PAGE.read_text("utf-8"), re.M):
        header, _, *lines = map(_fields, table.splitlines())
        feature = None
        for named, thing, *words in lines:
            feature = named or feature
            for column, word in zip(header[2:], words, strict=True):
                yield f"{feature}: {thing}", column, word


def _fields(line):
    return [re.sub(r"[*`]", "", field).strip() for field in line.strip("|").split("|")]
