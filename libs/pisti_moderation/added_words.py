"""The words that an operator adds. They are folded and unmasked like our own."""

import re
from collections.abc import Iterable

from pisti_moderation import letters
from pisti_moderation.patterns import phrase


class AddedWords:
    def __init__(self, entries: Iterable[str]) -> None:
        """An entry is a word or a phrase. A last `*` lets it take any ending."""
        patterns = []
        self.keywords: list[str] = []
        for entry in entries:
            plain = letters.fold(letters.lower(entry)).replace("'", "")
            if words := re.findall(r"[^\W_]+", plain):
                patterns.append(" ".join(words) + (r"\w*" if entry.endswith("*") else ""))
                self.keywords += words
        self.known = "|".join(patterns) or "(?!)"
        self._pattern = phrase(self.known)

    def are_in(self, words: str) -> bool:
        return self._pattern.search(words) is not None
