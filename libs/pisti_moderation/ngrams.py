"""A linear model of offensive Turkish over character n-grams. training/moderation/ makes it."""

import gzip
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import Final, Self

import orjson

from pisti_moderation import abuse_words
from pisti_moderation.patterns import phrase
from pisti_moderation.reading import Reading

MODEL_FILE: Final = Path(__file__).with_name("offensive-tr.json.gz")
# Weights are stored as whole numbers of this unit.
UNIT: Final = 0.001

_SIZES: Final = (2, 3, 4, 5)
# Keeps the few n-grams of a short line from counting for too much.
_PADDING: Final = 20
_LONGEST_WORD: Final = 40
_STEM_SIZES: Final = (4, 5, 6, 7, _LONGEST_WORD)
_HARSH: Final = phrase(abuse_words.HARSH)
_YOU: Final = phrase(r"s[ei][nz](?:i|in|den?|e)?|sana|u?lan|\w{2,}s[iu]n(?:[iu]z)?")
_LOOK_ALIKE: Final = phrase(abuse_words.LOOK_ALIKES)


def ngrams(reading: Reading) -> set[str]:
    """Runs of letters within words, then stems, pairs of stems and kinds of word.

    Words that the rules know to be innocent are left out.
    """
    both = zip(reading.words.split(), reading.spelled.split(), strict=True)
    kept = [pair for pair in both if _is_read(pair[0])]
    words = [folded for folded, _ in kept]
    found = {f"{first[:5]}+{second[:5]}" for first, second in pairwise(words)}
    found.update(*(_of_word(*pair) for pair in kept))
    line = " ".join(words)
    harsh, is_aimed = len(_HARSH.findall(line)), bool(_YOU.search(line))
    found.update(f"#harsh {count}" for count in range(min(harsh, 3)))
    found.add(f"#harsh {bool(harsh)} aimed {is_aimed}")
    return found


def _is_read(word: str) -> bool:
    return word.isalpha() and len(word) <= _LONGEST_WORD and not _LOOK_ALIKE.match(word)


@lru_cache(maxsize=5000)
def _of_word(folded: str, spelled: str) -> tuple[str, ...]:
    cut = _cutter(len(folded) + 2)
    stems = [f"={folded[:size]}" for size in _STEM_SIZES]
    return (*cut(f" {folded} "), *(cut(f" {spelled} ") if spelled != folded else ()), *stems)


@cache
def _cutter(length: int) -> Callable[[str], tuple[str, ...]]:
    """Cuts every run of letters out of a word of this length, in one call."""
    runs = (slice(at, at + size) for size in _SIZES for at in range(length - size + 1))
    return itemgetter(*runs)


def scale(count: int) -> float:
    """What each of a line's n-grams counts for."""
    return float((count + _PADDING) ** -0.25)


@dataclass(frozen=True, slots=True)
class NgramModel:
    weights: Mapping[str, int]
    threshold: float
    credit: str

    @classmethod
    def load(cls, path: Path = MODEL_FILE) -> Self:
        return cls(**orjson.loads(gzip.decompress(path.read_bytes())))

    def save(self, path: Path) -> None:
        path.write_bytes(gzip.compress(orjson.dumps(self), mtime=0))

    def score(self, reading: Reading) -> float:
        found = ngrams(reading)
        return sum(filter(None, map(self.weights.get, found))) * UNIT * scale(len(found))

    def doubts(self, reading: Reading) -> bool:
        return self.score(reading) > self.threshold
