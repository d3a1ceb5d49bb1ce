"""Sees through disguised words: v4le, v.a.l.e, va le, valeeee, v*le, vael and bendevalevar.

A disguise is taken off only if a word that the rules know lies under it, so other words stay as
they were written.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from pisti_moderation.letters import fold

# A word, with any signs that stand for letters in it; or a sign that the rules read.
_TOKEN: Final = re.compile(
    r"\d+(?:[.,:]\d+)+(?![^\W_])"
    r"|[@$]?[^\W_]+(?:(?:[*#@$!€+]+|')[^\W_]+)*(?:\*+|\$+)?"
    r"|[♠-♧🃏🂡-🃞👑👸🤴🖕?]|[,;!]|\.(?=\s)"
)
_SPELLED_OUT: Final = re.compile(
    r"(?<![\w'*])[^\W_](?P<gap>[^\w']{1,3}|_)[^\W_](?:(?P=gap)[^\W_])*(?![^\W_]|['*])"
)
_RANK_SIGNS: Final = frozenset("0123456789ajqk")
# 7li, 10'u, 2nd and 10d are no disguises.
_NUMBER: Final = re.compile(r"\$?\d+(?:[.,:]\d+)*(?:[a-z]{0,2}|[lsy][iuıü]\w*)")
_HAND: Final = re.compile(r"[jqk]+(?:10|[2-9])+[jqk]*")
_LEET: Final = tuple(str.maketrans("0134578@$!€+", f"o{one}eastbasiet") for one in "il")
_STRETCH: Final = re.compile(r"([^\W\d])\1{2,}")
_DOUBLE: Final = re.compile(r"([^\W\d])\1+")
_DRAWL: Final = re.compile(r"([aeıioöuü]|[^\Wslf](?=.$))\1+")
_MASK: Final = re.compile("[*#@!$+]")
_LONGEST_WORD: Final = 40
_SHORTEST_JOINED: Final = 4
_SHORTEST_UNDOUBLED: Final = 5


class Unmasker:
    def __init__(
        self, known: re.Pattern[str], keywords: Iterable[str], glue: Iterable[str]
    ) -> None:
        """`known` matches every word that a rule reads. `keywords` are the plain spellings that
        people mask or split, and `glue` the words that they run together with them.
        """
        self._known = known
        self._keywords = dict.fromkeys(keywords)
        self._parts = frozenset((*self._keywords, *glue))
        self._typos = {
            typo: keyword
            for keyword in self._keywords
            for typo in _swaps(keyword)
            if typo not in self._parts and not known.fullmatch(typo)
        }
        self._parts_by_initial: dict[str, list[str]] = {}
        for part in self._parts:
            self._parts_by_initial.setdefault(part[0], []).append(part)
        self._unmask = lru_cache(maxsize=20_000)(self._unmasked)

    def words(self, lowered: str) -> list[str]:
        """The line's words, with `,` wherever a clause ends."""
        words: list[str] = []
        for token in _TOKEN.findall(_SPELLED_OUT.sub(self._closed_up, lowered)):
            if token in ",;!.":
                words.append(",")
            elif len(token) > _LONGEST_WORD:
                words.append(_STRETCH.sub(r"\1", token))
            else:
                words += self._unmask(token)
        return self._rejoined(words)

    def _closed_up(self, run: re.Match[str]) -> str:
        letters = run[0].split(run["gap"])
        word = "".join(letters)
        if len(letters) == 2:
            return word if fold(word) in self._keywords else run[0]
        return run[0] if _RANK_SIGNS.issuperset(letters) else word

    def _unmasked(self, token: str) -> tuple[str, ...]:
        # Without its apostrophe, this contraction is a slur.
        if token == "who're":
            return ("who", "are")
        word = token.replace("'", "")
        if _NUMBER.fullmatch(word) or _HAND.fullmatch(word):
            return (word,)
        if keyword := self._typos.get(fold(word)):
            return (keyword,)
        if word.isalpha() and not _DOUBLE.search(word) and not self._split(word):
            return (word,)
        spellings = list(dict.fromkeys(_spellings(word)))
        for spelling in spellings:
            if self._known.fullmatch(folded := fold(spelling)) or folded in self._parts:
                return (spelling,)
        for spelling in spellings:
            parts = self._split(spelling)
            if parts and any(fold(part) in self._keywords for part in parts):
                return parts
        if _MASK.search(word):
            return self._under_mask(word)
        return (_STRETCH.sub(r"\1", word),)

    def _split(self, word: str) -> tuple[str, ...] | None:
        """The fewest listed words that make up the whole."""
        if len(folded := fold(word)) <= _SHORTEST_JOINED:
            return None
        best: dict[int, tuple[str, ...]] = {0: ()}
        for start in range(len(word)):
            if start in best:
                for part in self._parts_by_initial.get(folded[start], ()):
                    if folded.startswith(part, start):
                        end = start + len(part)
                        if end not in best or len(best[end]) > len(best[start]) + 1:
                            best[end] = (*best[start], word[start:end])
        return best.get(len(word))

    def _under_mask(self, word: str) -> tuple[str, ...]:
        if not _MASK.match(word):
            shape = re.compile(_MASK.sub(".", fold(word)))
            for keyword in self._keywords:
                if shape.fullmatch(keyword):
                    return (keyword,)
            for vowel in "iuaoe":
                if self._known.fullmatch(fold(guess := _MASK.sub(vowel, word, count=1))):
                    return (guess,)
        return (word,) if word[0] == "@" else tuple(filter(None, _MASK.split(word)))

    def _rejoined(self, words: list[str]) -> list[str]:
        joined: list[str] = []
        for word in words:
            joined.append(word)
            for count in (3, 2):
                whole = "".join(joined[-count:])
                if len(whole) >= _SHORTEST_JOINED and fold(whole) in self._keywords:
                    joined[-count:] = [whole]
                    break
        return joined


def _swaps(word: str) -> Iterator[str]:
    """With two neighbours swapped. The first letter stays, or onlu would be found in nolu."""
    if len(word) >= _SHORTEST_JOINED:
        for at in range(1, len(word) - 1):
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _spellings(word: str) -> Iterator[str]:
    for letters in (word,) if word.isalpha() else (word.translate(leet) for leet in _LEET):
        yield letters
        yield _STRETCH.sub(r"\1", letters)
        yield _STRETCH.sub(r"\1\1", letters)
        # A short word with a double letter is often another word: attın and atın, piss and pis.
        single = _DOUBLE.sub(r"\1", letters)
        yield single if len(single) >= _SHORTEST_UNDOUBLED else _DRAWL.sub(r"\1", letters)
