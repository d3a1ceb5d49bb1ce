"""How cards are named, folded. Naming one is innocent: `card_talk_*.py` say when it is not."""

import re
from typing import Final

from pisti_moderation.patterns import any_of, phrase, plain

# Plural, possessive and case, in that order. Tense is left out: valeydi speaks of the past.
_SUFFIXES: Final = (
    r"(?:l[ae]r)?(?:[iu]?[mn](?:[iu]z)?|s?[iu]n?)?(?:y?[iuae]|[dt][ae]n|y?l[ae]|n?[iu]n)?"
)
_SUIT: Final = any_of("kupa karo sinek sineg maca [♠-♧]")
_SUIT_EN: Final = any_of("hearts? diamonds? spades? clubs? [♠-♧]")
_PIP: Final = "(?:10|[2-9])"
_COUNT: Final = any_of("iki uc dor[td] bes alti yedi sekiz dokuz")
_COUNT_EN: Final = any_of("two three four five six seven eight nine ten")
_RANK: Final = any_of(r"""
    vale papaz birli besli altili yedili sekizli dokuzlu onlu resimli joker (?:10|[1-9])_?l[iu]
""")
# These are also daughters, sons, legs, brooms, beards, pairs and foursomes.
_EVERYDAY_RANK: Final = any_of("""
    kiz oglan baca[kg] kral kralice dam supurge sakalli ikili uclu dortlu koz
""")
# What people call the court cards when they would rather not name them.
NICKNAME: Final = (
    any_of("""
        hanim hanimefendi hatun bayan prenses yenge gelin dede ihtiyar rahip imam hoca_efendi
        padisah sultan delikanli genc velet ufaklik asker sovalye prens cengel kanca olta biyikli
    """)
    + _SUFFIXES
)
# Spelled out, as asla, aslan, asil and asiri are other words.
_ACE: Final = any_of("as asi asim asimi asimla asin asini asinla aslar(?:i|im|in|ini|dan)? astan")
_ANY_RANK: Final = f"(?:{_RANK}|{_EVERYDAY_RANK}|{_COUNT}|{_PIP}|on|bir|as|[ajqk])"
_RANK_EN: Final = any_of("""
    jack ace king queen deuce knave fish_?hook (?:face|picture|court)_card jck
""")
_NICKNAME_EN: Final = any_of("""
    lady ladies cowboys? bullets? hooks? jokers? sweepers? brooms? johnny jacky snowm[ae]n ducks?
    (?:her|his)_majesty (?:big_)?(?:guy|man|one)_with_the_(?:crown|beard|mo?ustache) royals? royalty
    prince bearded_\\w+ old_man rockets? dames?
""")

# What a mention becomes: a card for sure, perhaps one, or a number that may be a rank.
CARD, MAYBE, NUMBER = "CARD", "MAYBE", "NUMBER"
# The same with "my" or "your" in its suffix.
OWN_CARD, OWN_MAYBE = "CARDOWN", "MAYBEOWN"

_ODD_SPELLING: Final = any_of(r"valesiz\w* vle ppz wale valle jack queen")
_PICTURE: Final = "[👑👸🤴♠-♧]"
_SYMBOL: Final = any_of(f"""
    [♠-♧]_(?:{_PIP}|[ajqk]) (?:{_PIP}|[ajqk])_[♠-♧] {_PIP}[cdh] [jqk][cdhs] [🃏🂡-🃞]
    [jqk]{{2,3}}{_PIP}{{1,2}} {_PIP}{{1,2}}[jq][jqk]{{1,2}}
""")
_TURKISH: Final = phrase(
    rf"(?P<{CARD}>{_SYMBOL}|(?:{_SUIT}{_SUFFIXES}|guzel(?= (?:ikili|onlu|10|2))) "
    rf"{_ANY_RANK}(?:l[iu])?{_SUFFIXES}|{_RANK}{_SUFFIXES}|{_ODD_SPELLING}"
    rf"|[jq](?:y?[iu]|m|n|ler)?)",
    rf"(?P<{MAYBE}>(?:{_EVERYDAY_RANK}|kupa|karo|sinek){_SUFFIXES}|maca|{_ACE}|[ak]|{_PICTURE})",
    rf"(?P<{NUMBER}>(?:{_COUNT}|{_PIP})"
    r"(?: ?y?[iu]|[iu]?[mn](?:[iu]|l[ae])?|l[ae]r[iu]?[mn]?|[dt][ae]n|y?l[ae]|s)?|on)",
)
_OWNED: Final = re.compile(r"(?<![dt][ae])(?<!^o)(?<!ogla)(?<!^da)(?<!quee)[mn](?:[iu]z)?$")
_ENGLISH: Final = phrase(
    rf"(?P<{CARD}>{_SYMBOL}|(?:{_RANK_EN}|{_COUNT_EN}|{_PIP}|[ajqk]) (?:of )?{_SUIT_EN}"
    rf"|{_SUIT_EN} (?:{_RANK_EN}|{_COUNT_EN}|{_PIP})|{_RANK_EN}(?:s|less)?|[jq]s?|vale"
    rf"|(?:{_COUNT_EN}|{_PIP})s|sixes)",
    rf"(?P<{MAYBE}>{_SUIT_EN}|{_NICKNAME_EN}|k|{_PICTURE})",
    rf"(?P<{NUMBER}>{_COUNT_EN}|{_PIP})",
)
ENGLISH_RANK: Final = phrase(f"{_RANK_EN}(?:s|less)?", f"(?:{_COUNT_EN}s|sixes)")

KNOWN: Final = f"(?:{_RANK}|{_EVERYDAY_RANK}|{_SUIT}){_SUFFIXES}|{_ACE}|{_RANK_EN}s?|{_SUIT_EN}"
KEYWORDS: Final = plain("""
    vale valem valen valeyi papaz papazi papazim bacak oglan kiz kizi as onlu birli yedili sekizli
    dokuzlu altili besli dortlu karo sinek jack jacks ace aces king kings queen queens elimde bende
    seven eight nine
""")
GLUE: Final = plain("""
    bnd sende elinde var yok varmi mi at atma oyna sakla iki tane ortak uc dort bes alti yedi sekiz
    dokuz ikili asim kupa maca
    i ive have got a an the no my in hand play throw your two dont here
""")


def mark_turkish(words: str) -> str:
    """Puts one of the marks above in the place of each mention."""
    return _TURKISH.sub(_turkish_mark, words)


def mark_english(words: str) -> str:
    return _ENGLISH.sub(lambda mention: str(mention.lastgroup), words)


def _turkish_mark(mention: re.Match[str]) -> str:
    if _OWNED.search(mention[0]):
        return OWN_CARD if mention.lastgroup == CARD or mention[0][:2] == "as" else OWN_MAYBE
    return str(mention.lastgroup)
