"""Word lists as regular expressions, to be matched against folded words with single spaces."""

import re


def any_of(entries: str) -> str:
    """Entries are parted by white space, and each is a pattern in which `_` stands for a space.

    A long one may go on in the next line, after a `|`.
    """
    unbroken = re.sub(r"\|\s+", "|", entries)
    return f"(?:{'|'.join(unbroken.split()).replace('_', ' ')})"


def phrase(*patterns: str) -> re.Pattern[str]:
    """Finds any of the patterns, as whole words only."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)")


def listed(entries: str) -> re.Pattern[str]:
    return phrase(any_of(entries))


def plain(words: str) -> tuple[str, ...]:
    return tuple(words.split())
