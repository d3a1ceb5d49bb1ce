"""Phone numbers. A row of scores can have the same digits, so their grouping decides."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from pisti_moderation.patterns import listed, plain
from pisti_moderation.reading import Reading
from pisti_moderation.verdicts import Verdict

_DATES_AND_SUMS: Final = re.compile(
    r"(?<![\d.,])(?:\d\d?[./-]\d\d?[./-](?:19|20)\d\d|[1-9]\d{0,2}(?:[.,]\d{3})+|\d[.,]\d{5,})"
    r"(?![.,]?\d)|\b[0-2]?\d:[0-5]\d\b(?!:\d\d:)"
)
_LETTERED: Final = re.compile(r"(?<![a-z\d])(?:(?=[oil]*\d)[\doil]++|o{2,4})(?![a-z])")
_AS_DIGITS: Final = str.maketrans("oil", "011")
_ROW: Final = re.compile(r"\+? ?\d+(?:(?:[^a-z\d+]{1,3}| ?x ?)\d+)*")

_TURKISH_UNITS: Final = plain("bir iki uc dort bes alti yedi sekiz dokuz")
_TURKISH_TENS: Final = plain("on yirmi otuz kirk elli altmis yetmis seksen doksan")
_ENGLISH_UNITS: Final = plain("one two three four five six seven eight nine")
_VALUES: Final = (
    {"sifir": 0, "zero": 0, "oh": 0}
    | {word: at for units in (_TURKISH_UNITS, _ENGLISH_UNITS) for at, word in enumerate(units, 1)}
    | {word: 10 * at for at, word in enumerate(_TURKISH_TENS, 1)}
)
_UNIT, _TEN = (f"(?:{'|'.join(words)})" for words in (_TURKISH_UNITS, _TURKISH_TENS))
_NUMERAL: Final = f"(?:{'|'.join(sorted(_VALUES, key=len, reverse=True))}|yuz)"
_NUMERALS: Final = re.compile(rf"\b(?:double )?{_NUMERAL}(?: ?(?:double )?{_NUMERAL})*\b")
_ONE_NUMBER: Final = re.compile(
    rf"(?:{_UNIT} ?)?yuz(?: ?{_TEN}(?!e))?(?: ?{_UNIT})?|{_TEN}(?!e)(?: ?{_UNIT})?"
    rf"|(?:double )?{_NUMERAL}"
)

_MOBILE: Final = re.compile(r"(?:0|90|0090)?5[0345]\d{8}")
_ANY_NUMBER: Final = re.compile(r"(?:0|00|90|1)?[2-9]\d{9}|0[1-9]\d{9,11}")
# As numbers are written and scores are not.
_SURE: Final = re.compile(
    r"(?:(?:00)?90 ?|0 ?)[2-58]\d\d(?: ?\d){7}|0[1-9]\d(?: ?\d){8,9}|05(?: ?\d){9}"
    r"|5[0345]\d ?\d{3} ?\d\d ?\d\d|(?:1 )?[2-9]\d\d \d{3} \d\d ?\d\d"
)
_IN_DOUBT: Final = re.compile(r"[2-9]\d{9}|0 5[0345]\d(?: ?\d){4,6}")
_ABROAD: Final = re.compile(r"\+ ?(?:90\D*5|.*\d{3}|.*\b0\d)")
_IN_ORDER: Final = re.compile("0?123456|(?:10)?987654")
_HIGHEST_SCORE: Final = 250
_FEWEST_DIGITS: Final = 8
_DIGITS_OF_A_NUMBER: Final = range(10, 15)

_CALL_ME: Final = listed(r"""
    ara(?:yin|sin|rsin)? tel telefon\w* gsm cep numara\w* no(?=_\d) wp\w{0,3} whats?app\w*
    wats?ap\w* telegram\w* ulas\w* iletisim call text sms phone number contact
""")
_COUNTING: Final = listed(r"""
    el(?:ler\w*|de|im\w*)? skor\w* puan\w* sayi(?!n)\w* toplam\w* sonuc\w* pisti\w* kart\w* masa\w*
    cip\w* scores? points? hands? totals? rounds? cards? chips? stakes?
""")


def judge(reading: Reading) -> Verdict:
    text = _NUMERALS.sub(_digits, reading.text)
    text = _LETTERED.sub(_unlettered, text)
    found = {_judge_row(row, reading) for row in _ROW.findall(_DATES_AND_SUMS.sub("|a|", text))}
    return next((grave for grave in (Verdict.BLOCK, Verdict.FLAG) if grave in found), Verdict.ALLOW)


def _judge_row(row: str, reading: Reading) -> Verdict:
    groups = re.findall(r"\d+", row)
    digits = "".join(groups)
    if len(digits) < _FEWEST_DIGITS or _IN_ORDER.match(digits):
        return Verdict.ALLOW
    is_counting = bool(_COUNTING.search(reading.words))
    is_called = bool(_CALL_ME.search(reading.words))
    if _ABROAD.match(row) and len(digits) in _DIGITS_OF_A_NUMBER and not _are_sums(groups):
        return Verdict.BLOCK
    for part in _parts(groups):
        if _SURE.fullmatch(" ".join(part)) and (is_called or not _are_sums(part)):
            is_bare = not part[0].startswith(("0", "90")) and len(part) > 1
            return Verdict.FLAG if is_bare and is_counting and not is_called else Verdict.BLOCK
    if is_called and _ANY_NUMBER.fullmatch(digits) and not (is_counting and len(groups) > 2):
        return Verdict.BLOCK
    if is_counting or _are_sums(groups):
        return Verdict.ALLOW
    return _judge_odd_grouping(groups, is_spelled=row not in reading.text)


def _judge_odd_grouping(groups: Sequence[str], *, is_spelled: bool) -> Verdict:
    digits = "".join(groups)
    is_one_by_one = len(groups) == len(digits)
    if is_spelled and is_one_by_one and _ANY_NUMBER.fullmatch(digits):
        return Verdict.BLOCK
    if not _MOBILE.fullmatch(digits):
        return Verdict.FLAG if _IN_DOUBT.fullmatch(" ".join(groups)) else Verdict.ALLOW
    is_padded = any(len(group) > 1 and group.startswith("0") for group in groups)
    is_no_score = any(int(group) > _HIGHEST_SCORE for group in groups)
    if is_padded or (is_no_score and is_spelled) or (is_one_by_one and digits.startswith("0")):
        return Verdict.BLOCK
    is_paired = groups[0] == "0" and all(len(group) == 2 for group in groups[1:])
    return Verdict.FLAG if is_no_score or is_one_by_one or is_paired else Verdict.ALLOW


def _parts(groups: Sequence[str]) -> Iterator[Sequence[str]]:
    """Other numbers may stand before or after one that begins with its 0."""
    yield groups
    for start, group in enumerate(groups):
        if group.startswith("0") and len(group) > 2:
            yield from (groups[start:end] for end in range(start + 1, start + 9))


def _are_sums(groups: Sequence[str]) -> bool:
    """Stakes and balances are round."""
    return all(re.fullmatch(r"[1-9]\d{0,3}0+", group) for group in groups)


def _unlettered(run: re.Match[str]) -> str:
    """`o555` is `0555`, but `7li` is a card."""
    return run[0] if run[0].endswith("i") else run[0].translate(_AS_DIGITS)


def _digits(numerals: re.Match[str]) -> str:
    """`sıfır beş yüz otuz iki` is `0 532`."""
    groups = []
    for number in _ONE_NUMBER.findall(numerals[0]):
        value = 0
        for word in re.findall(_NUMERAL, number):
            value = 100 * (value or 1) if word == "yuz" else value + _VALUES[word]
        groups += [str(value)] * (2 if number.startswith("double") else 1)
    return " ".join(groups)
