"""All of our rules together. The gravest finding decides."""

import re
from collections.abc import Iterable
from typing import Final

from pisti_moderation import (
    abuse,
    abuse_words,
    card_names,
    card_talk_english,
    card_talk_turkish,
    spam,
)
from pisti_moderation.added_words import AddedWords
from pisti_moderation.disguises import Unmasker
from pisti_moderation.reading import Reading, read
from pisti_moderation.verdicts import ALLOWED, Judgement, Reason, Verdict

_KNOWN: Final = tuple(
    rules.KNOWN for rules in (abuse, card_names, card_talk_turkish, card_talk_english, spam)
)
_KEYWORDS: Final = (*abuse_words.KEYWORDS, *card_names.KEYWORDS, *spam.KEYWORDS)
_GLUE: Final = (*abuse_words.GLUE, *card_names.GLUE, *spam.GLUE)


class Rules:
    def __init__(self, added_words: Iterable[str] = ()) -> None:
        self._added = AddedWords(added_words)
        known = re.compile("|".join((*_KNOWN, self._added.known)))
        self._unmasker = Unmasker(known, (*_KEYWORDS, *self._added.keywords), _GLUE)

    def read(self, line: str) -> Reading:
        return read(line, self._unmasker)

    def judge(self, reading: Reading, *, in_hand: bool) -> Judgement:
        if self._added.are_in(reading.words):
            return Judgement(Verdict.BLOCK, Reason.ABUSE)
        findings = [(abuse.judge(reading), Reason.ABUSE), (spam.judge(reading), Reason.SPAM)]
        if in_hand:
            findings.append((card_talk_english.judge(reading.words), Reason.CARD_INFO))
            # In English, "as", "at" and "a" would be read as an ace, an order and another ace.
            if not reading.is_english:
                findings.append((card_talk_turkish.judge(reading.words), Reason.CARD_INFO))
        for grave in (Verdict.BLOCK, Verdict.FLAG):
            for verdict, reason in findings:
                if verdict is grave:
                    return Judgement(verdict, reason)
        return ALLOWED
