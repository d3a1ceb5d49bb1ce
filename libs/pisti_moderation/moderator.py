"""The rules decide what is clear; the model only ever flags, and only Turkish."""

from collections.abc import Iterable

from pisti_moderation.ngrams import NgramModel
from pisti_moderation.rules import Rules
from pisti_moderation.verdicts import ALLOWED, Judgement, Reason, Verdict


class Moderator:
    def __init__(self, added_words: Iterable[str] = (), model: NgramModel | None = None) -> None:
        self._rules = Rules(added_words)
        self._model = model or NgramModel.load()

    def judge(self, line: str, *, in_hand: bool) -> Judgement:
        reading = self._rules.read(line)
        judgement = self._rules.judge(reading, in_hand=in_hand)
        if judgement == ALLOWED and not reading.is_english and self._model.doubts(reading):
            return Judgement(Verdict.FLAG, Reason.ABUSE)
        return judgement
