"""Trains the model that flags offensive Turkish, and measures it. See docs/chat.md.

uv run --group training python -m training.moderation.train offenseval-tr-training-v1.tsv
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_score, recall_score
from sklearn.model_selection import KFold

from pisti_moderation import ngrams
from pisti_moderation.moderator import Moderator
from pisti_moderation.ngrams import NgramModel
from pisti_moderation.rules import Rules
from pisti_moderation.verdicts import ALLOWED
from training.moderation.labelled import STUDIED, lines_by_label

CREDIT: Final = (
    'Trained on the corpus of Çağrı Çöltekin (2020), "A Corpus of Turkish Offensive Language on'
    ' Social Media", LREC, as labelled by its annotators. CC BY.'
)
SEED: Final = 2020
SET_ASIDE: Final = 0.2
FOLDS: Final = 4
FEWEST_LINES_PER_NGRAM: Final = 2
MOST_NGRAMS: Final = 60_000
REGULARISATION: Final = 0.4
SMOOTHING: Final = 0.5
# By an n-gram's sign: kinds of word, stems and pairs of stems may weigh more than runs of letters.
FREEDOM: Final = {"#": 3, "=": 1.5, "+": 1.5}
# The corpus has no card players, so innocent table chat is added, and counts this many times.
TABLE_CHAT_WEIGHT: Final = 3
THRESHOLDS: Final = np.arange(-1.5, 0.5, 0.05)

Rows = NDArray[np.int_]


class Example(NamedTuple):
    line: str
    is_offensive: bool
    weight: int = 1


def read_corpus(path: Path) -> list[Example]:
    """Columns are parted by tabs, and quotation marks mean nothing."""
    tweets = []
    rows = path.read_bytes().decode("utf-8-sig").rstrip("\r\n").split("\n")
    for number, row in enumerate(rows[1:], 2):
        fields = row.rstrip("\r").split("\t")
        if len(fields) != 3 or fields[2] not in ("OFF", "NOT"):
            raise ValueError(f"line {number} should hold an id, a tweet, and OFF or NOT")
        tweets.append(Example(fields[1], fields[2] == "OFF"))
    return tweets


def innocent_table_chat() -> list[Example]:
    lines = (line for path in STUDIED for line in lines_by_label(path)["ok"])
    return [Example(line, is_offensive=False, weight=TABLE_CHAT_WEIGHT) for line in lines]


class Trainer:
    """Reads the examples once. Its methods take the numbers of those to use."""

    def __init__(self, examples: Sequence[Example]) -> None:
        rules = Rules()
        self._examples = examples
        self._readings = [rules.read(example.line) for example in examples]
        self._labels = np.array([example.is_offensive for example in examples])
        self._weights = np.array([example.weight for example in examples])
        self._caught = np.array([rules.judge(r, in_hand=True) != ALLOWED for r in self._readings])
        vectorizer = CountVectorizer(analyzer=ngrams.ngrams, dtype=np.float64)
        self._present = vectorizer.fit_transform(self._readings)
        self._names = vectorizer.get_feature_names_out()
        self._freedom = np.array([_freedom(name) for name in self._names])
        scales = [ngrams.scale(count) for count in self._present.getnnz(axis=1)]
        self._scaled = sparse.diags(scales) @ self._present

    def fit(self, rows: Rows, log_odds: float) -> NgramModel:
        """Logistic regression, on n-grams weighted by how unevenly the two classes use them."""
        present, labels = self._present[rows], self._labels[rows]
        used = np.flatnonzero(present.getnnz(axis=0) >= FEWEST_LINES_PER_NGRAM)
        ratios = np.log(_shares(present[labels][:, used]) / _shares(present[~labels][:, used]))
        ratios *= self._freedom[used]
        regression = LogisticRegression(
            C=REGULARISATION, solver="liblinear", dual=True, tol=0.01, random_state=SEED
        ).fit(self._scaled[rows][:, used] @ sparse.diags(ratios), labels, self._weights[rows])
        weights = np.rint(regression.coef_[0] * ratios / ngrams.UNIT)
        kept = np.sort(np.argsort(-np.abs(weights), kind="stable")[:MOST_NGRAMS])
        threshold = round(log_odds - float(regression.intercept_[0]), 3)
        return NgramModel({self._names[used[n]]: int(weights[n]) for n in kept}, threshold, CREDIT)

    def best_log_odds(self, tweets: Rows, table_chat: Rows) -> float:
        """Where to draw the line, for rules and model together, by cross-validation."""
        margins = np.zeros(len(tweets))
        for taught, tested in KFold(FOLDS).split(tweets):
            model = self.fit(np.concatenate((tweets[taught], table_chat)), 0)
            weights = np.array([model.weights.get(name, 0) for name in self._names]) * ngrams.UNIT
            margins[tested] = self._scaled[tweets[tested]] @ weights - model.threshold
        margins[[self._readings[row].is_english for row in tweets]] = -np.inf
        margins[self._caught[tweets]] = np.inf
        scores = [
            f1_score(self._labels[tweets], margins > at, average="macro") for at in THRESHOLDS
        ]
        best = float(THRESHOLDS[np.argmax(scores)])
        print(f"cross-validation: macro-F1 {max(scores):.3f}, at log odds {best:.2f}")
        return best

    def measure(self, model: NgramModel, rows: Rows) -> None:
        """Through the moderator itself, as `pisti moderate` would judge."""
        moderator, labels = Moderator(model=model), self._labels[rows]
        found = [moderator.judge(self._examples[n].line, in_hand=True) != ALLOWED for n in rows]
        macro_f1 = f1_score(labels, found, average="macro")
        print(
            f"{len(rows)} tweets set aside: macro-F1 {macro_f1:.3f},"
            f" precision {precision_score(labels, found):.3f},"
            f" recall {recall_score(labels, found):.3f}"
        )


def _freedom(ngram: str) -> float:
    return next((freedom for sign, freedom in FREEDOM.items() if sign in ngram), 1)


def _shares(present: Any) -> Any:
    counts = SMOOTHING + np.asarray(present.sum(axis=0)).ravel()
    return counts / counts.sum()


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the model that flags offensive Turkish.")
    parser.add_argument("corpus", type=Path, help="offenseval-tr-training-v1.tsv")
    parser.add_argument("--output", type=Path, default=ngrams.MODEL_FILE)
    arguments = parser.parse_args()
    try:
        tweets = read_corpus(arguments.corpus)
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {arguments.corpus}: {error}")
    random.Random(SEED).shuffle(tweets)
    examples = tweets + innocent_table_chat()
    trainer, rows = Trainer(examples), np.arange(len(examples))
    cut = int(len(tweets) * SET_ASIDE)
    log_odds = trainer.best_log_odds(rows[cut : len(tweets)], rows[len(tweets) :])
    trainer.measure(trainer.fit(rows[cut:], log_odds), rows[:cut])
    trainer.fit(rows, log_odds).save(arguments.output)
    print(f"wrote {arguments.output}, {arguments.output.stat().st_size} bytes, from all tweets")


if __name__ == "__main__":
    main()
