"""Reading lines from a program that may never end one."""

import sys
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from typing import cast

import webencodings


def input_lines(limit: int) -> Iterator[bytes]:
    """Of standard input. UTF-16, which PowerShell saves, is given as UTF-8.

    Each line is cut just past `limit` characters, so that an endless one cannot fill the memory.
    """
    source = cast(BufferedReader, sys.stdin.buffer)
    _, encoding = webencodings.decode(source.peek(), webencodings.UTF8)
    # Escaped bytes come out as they went in, so a line in a code page can still be read.
    errors = "surrogateescape" if encoding is webencodings.UTF8 else "replace"
    text = TextIOWrapper(source, encoding.name, errors, newline="\n")
    while line := text.readline(limit + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(limit)
        yield line.encode(errors=errors)
