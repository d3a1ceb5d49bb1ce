"""Web addresses. People leave out the space after a full stop, so `iyi.biz` is none."""

import re
from typing import Final

from pisti_moderation.patterns import any_of, listed
from pisti_moderation.reading import Reading

# What an address weighs among the signs of an advertisement.
NO_LINK, DOUBTFUL, SURE = 0, 2, 3

_SURE_ENDING: Final = any_of(r"com org xyz io ru tk ly example (?:net|gen|web|biz)\.tr co\.uk")
# A sentence may begin with these.
_SENTENCE_START: Final = any_of("""
    biz de me gg net top dev test online site link fun win live games? bet club vip tv info be
""")
# And these begin a great many.
_EVERYDAY: Final = ("biz", "de", "gg")
_ENDING: Final = rf"(?:{_SURE_ENDING}|{_SENTENCE_START}|co|app|shop|store|tr|uk|cc|casino|ee)"
_HIDDEN_DOT: Final = r"(?: ?[(\[{] ?(?:\.|dot|nokta) ?[)\]}] ?)"
_DOT: Final = rf"(?:\.|{_HIDDEN_DOT}| (?:dot|nokta) | \. ?)"

_LINK: Final = re.compile(
    rf"\bh[tx]{{2}}ps? ?: ?/|\bwww{_DOT}\w|\bwww \w+ {_ENDING}\b|\w@\w\w+\.{_ENDING}\b"
    rf"|[a-z0-9](?:{_DOT}{_SURE_ENDING}|\. com|{_HIDDEN_DOT}{_ENDING})\b"
    rf"|\b(?:t|wa|discord|youtu|linktr|goo|is){_DOT}(?:me|gg|be|ee|gl|gd) ?/"
    r"|\b\d{1,3}(?:\.\d{1,3}){3}:\d"
)
_PERHAPS_LINK: Final = re.compile(
    rf"(?<![\w-])(?P<name>[a-z0-9-]*[a-z][a-z0-9-]*)(?P<dot>{_DOT})(?P<ending>{_ENDING})\b"
    r"(?=(?P<rest>.*))"
)
_STARTS_SENTENCE: Final = re.compile(_SENTENCE_START)
_SPACED_OUT: Final = re.compile(r"(?<!\S)\S(?: \S){5,}(?!\S)")
_GOES_ON: Final = re.compile(r",? ?\w")
_PATH: Final = re.compile(r" ?/ ?\w")
_CASE_ENDING: Final = re.compile(r"'(?:y?[aeiu]|[dt][ae]n?)\b")
_POINTING: Final = listed(r"""
    adres\w* sitesi\w* siteye sitemiz\w* tikla\w* girin giris_yap\w* ziyaret uye_ol\w* kayit_ol\w*
    visit go_to check_out sign_up
""")

_TRADE: Final = any_of("""
    cip chip bet bahis casino bonus hile slot poker kumar iddaa kupon ucuz bedava free cheap coin
    pisti spin jackpot kripto crypto escort takipci
""")
_TRADE_NAME: Final = re.compile(rf"{_TRADE}.{{2,}}|.{{2,}}{_TRADE}s?")
_TRADE_WORD: Final = re.compile(_TRADE)
# What a sentence ends in: a frequent word, or one with an ending that no brand has.
_ORDINARY_WORD: Final = re.compile(
    any_of(rf"""
    \w{{1,3}} \d+\w* \w{{1,4}}\d{{1,2}} {_TRADE}(?:l[ae]r)?(?:[sy]?[aeiu]|[iu]?[mn][aeiu]?|[dt][ae]n?|y?l[ae])
    \w{{2,}}(?:[dt][iu](?:[mnk]|n[iu]z)?|m[iu]s(?:[iu][mz])?|yor(?:u[mz])?|yo[mz]?|[ae]c[ae](?:k|g[iu][mz])|
    s[iu]n(?:[iu]z)?|[aeiu]r[iu][mz]|[ae]l[iu]m|[ae]y[iu]m|l[ae]r(?:[iu][mn]?)?|m[ae]z|[iu]m|[iu]z|
    s[ae]n[ae]|[dt][ae]n|ing|ed|ly)
    tamam peki evet hayir olur guzel harika super mukemmel kotu berbat bravo helal aferin sagol
    eyvallah valla vallahi yani iste neyse tabii? elbette elbet aynen dogru yanlis haklisin selam
    merhaba gunaydin hadi haydi bekle artik simdi sonra yine gene bence belki keske maalesef yazik
    pardon ortak kanka kardes hocam usta dostum millet oyun sans sohbet rekabet puan skor sira sende
    bende bizde sizde degil kesin kolay yeter hazir lazim gerek boyle oyle nasil neden niye acaba
    zaten biraz fena bile daha asla masa kart kagit vale papaz deste hata bitti insallah masallah
    okay okey sure yeah nope nice good great well cool fine thanks sorry please hello wait close luck
    lucky game hand play done again better best maybe true right wrong haha\w* though time bad partner
    """)
)
_LONG_NAME: Final = 9


def weight(reading: Reading, *, is_selling: bool) -> int:
    """How surely the line has an address. `is_selling` if the rest of it offers something."""
    # No address has a Turkish letter in it, so these are not folded.
    text = _SPACED_OUT.sub(lambda run: run[0].replace(" ", ""), reading.lowered).replace("ı", "i")
    if _LINK.search(text):
        return SURE
    is_pointed_at = is_selling or bool(_POINTING.search(reading.words))
    found = _PERHAPS_LINK.finditer(text)
    return max((_weight(*one.groups(), is_pointed_at) for one in found), default=NO_LINK)


def _weight(name: str, dot: str, ending: str, rest: str, is_pointed_at: bool) -> int:
    may_be_sentence = bool(_STARTS_SENTENCE.fullmatch(ending) and _GOES_ON.match(rest))
    is_address = is_pointed_at or bool(_CASE_ENDING.match(rest))
    if _ORDINARY_WORD.fullmatch(name) and not re.search(rf"{_TRADE}\d", name):
        if _POINTING.match(rest.lstrip()):
            return SURE
        return DOUBTFUL if is_address and not may_be_sentence else NO_LINK
    is_spelled = dot.strip().isalpha() and ending not in _EVERYDAY and not may_be_sentence
    if is_address or is_spelled or _PATH.match(rest):
        return SURE
    if _TRADE_NAME.fullmatch(name) or re.search(r"[a-z]{3}-?\d{2,}", name):
        return DOUBTFUL if may_be_sentence and ending in _EVERYDAY else SURE
    if may_be_sentence:
        return DOUBTFUL if len(name) >= _LONG_NAME and ending not in _EVERYDAY else NO_LINK
    return SURE if _TRADE_WORD.fullmatch(name) and ending not in _EVERYDAY else DOUBTFUL
