"""Reading lines from a program that may never end one."""

import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from typing import IO, AnyStr, cast


def input_lines(limit: int) -> Iterator[bytes]:
    """Of standard input. UTF-16, which PowerShell saves, is given as UTF-8."""
    source = cast(BufferedReader, sys.stdin.buffer)
    if source.peek().startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        text = TextIOWrapper(source, "utf-16", errors="replace", newline="\n")
        return map(str.encode, _bounded(text, limit, "\n"))
    return _bounded(source, limit, b"\n")


def _bounded(source: IO[AnyStr], limit: int, end: AnyStr) -> Iterator[AnyStr]:
    """Each line, cut just past the limit, so that an endless one cannot fill the memory."""
    while line := source.readline(limit + 1):
        rest = line
        while rest and not rest.endswith(end):
            rest = source.readline(limit)
        yield line
