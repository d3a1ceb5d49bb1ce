"""Web addresses. People leave out the space after a full stop, so `iyi.biz` is none."""

import re
from typing import Final

from pisti_moderation.letters import fold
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
# Even with Turkish letters, these are no sentences.
_WRITTEN_OUT: Final = re.compile(rf"[a-z0-9]{_DOT}(?:com|org|xyz)\b")
_PERHAPS_LINK: Final = re.compile(
    rf"(?<![\w-])(?P<name>[\w-]++)(?P<dot>{_DOT})(?P<ending>{_ENDING})\b"
    r"(?=(?P<rest>.*))"
)
_STARTS_SENTENCE: Final = re.compile(_SENTENCE_START)
_SPACED_OUT: Final = re.compile(r"(?<!\S)\S(?: \S){5,}(?!\S)")
_GOES_ON: Final = re.compile(r",? ?\w")
_PATH: Final = re.compile(r" ?/ ?\w")
_CASE_ENDING: Final = re.compile(r"'(?:y?[aeiu]|[dt][ae]n?)\b")
_CALLED_A_SITE: Final = re.compile(r" (?:adres|sitesi)(?:in|n)(?:e|de|den)\b")
_POINTING: Final = listed(r"""
    adresi(?:miz|ne|nde)\w* sitesi(?:ne|nde)\w* sitemiz\w* tikla(?:yin)? giris_yap(?:in)?
    ziyaret_edin (?:uye|kayit)_ol(?:un)? visit go_to check_out sign_up
""")

_TRADE: Final = any_of("""
    cip chip bet bahis casino bonus hile slot poker kumar iddaa kupon ucuz bedava free cheap coin
    pisti spin jackpot kripto crypto escort takipci
""")
_TRADE_NAME: Final = re.compile(rf"{_TRADE}.{{2,}}|.{{2,}}{_TRADE}s?")
# It ends like a verb, but what follows its first word is no suffix.
_TRADE_COMPOUND: Final = re.compile(
    rf"(?!bet|free|spin){_TRADE}(?!l[ae]|y?[dt][aeiu]|y?m[iu]|[cs][iu]|[iu][mn])\w{{4,}}"
)
_TRADE_WORD: Final = re.compile(_TRADE)
_TRADE_AND_NUMBER: Final = re.compile(rf"{_TRADE}\d")
_NUMBERED: Final = re.compile(r"[a-z]{3}-?\d{2,}")
# What a sentence ends in: a frequent word, or one with an ending that no brand has.
_ORDINARY: Final = any_of(rf"""
    [\d-]+[a-z]{{0,3}}\d* \w{{1,4}}\d{{1,2}} \w{{2,}}bbet \w{{2}}cip
    {_TRADE}(?:l[ae]r)?(?:[sy]?[aeiu]|[iu]?[mn][aeiu]?|[dt][ae]n?|y?l[ae])
    \w{{2,}}(?:[dt][iu](?:[mnk]|n[iu]z)?|m[iu]s|yo[rmz]?|[ae]c[ae]k|s[iu]n|l[ae]r(?:[iu]n?|[ae])?|
    m[ae]z|[iu][mz]|s[ae]n[ae]|[dt][ae]n|[iu]nd[ae]|ing|ed|ly)
    iyi yok var tmm abi lan yaa? be d[ae] m[iu] ne o bu su he+ of+ [aeo]h el kim ben sen biz siz
    ok gg wp yes no lol wow hi it me you us too one won
    tamam peki evet hayir olur guzel harika super mukemmel kotu berbat bravo helal aferin sagol
    eyvallah valla vallahi yani iste neyse tabii? elbette elbet aynen dogru yanlis selam merhaba
    gunaydin hadi haydi bekle artik simdi sonra yine gene bence belki keske maalesef yazik pardon
    ortak kanka kardes hocam usta millet oyun sans sohbet rekabet puan skor sira sende bende bizde
    sizde degil kesin kesinlikle kolay yeter hazir gerek boyle oyle nasil niye acaba zaten fena bile
    daha asla masa kart kagit vale papaz deste hata insallah masallah allah gelin bakin yazin takip
    ziyaret kadar gibi diye bana sana seni beni zaman sadece herkes kimse devam ayni hala olsa
    okay okey sure yeah nope nice good great well cool fine thanks sorry please hello wait close
    luck lucky game hand play done again better best maybe true right wrong haha\w* time partner
""")
_ORDINARY_WORD: Final = re.compile(_ORDINARY)
_LONG_NAME: Final = 9


def weight(reading: Reading, *, is_selling: bool) -> int:
    """How surely the line has an address. `is_selling` if the rest of it offers something."""
    # Turkish letters are kept, as an address seldom has one. The ı may be a capital I.
    text = _SPACED_OUT.sub(lambda run: run[0].replace(" ", ""), reading.lowered).replace("ı", "i")
    if _LINK.search(text) or _WRITTEN_OUT.search(reading.text):
        return SURE
    is_pointed_at = is_selling or bool(_POINTING.search(reading.words))
    found = _PERHAPS_LINK.finditer(text)
    return max((_weight(one, is_pointed_at) for one in found), default=NO_LINK)


def _weight(found: re.Match[str], is_pointed_at: bool) -> int:
    """For a name and an ending that could also be two words."""
    name, dot, ending, rest = found.groups()
    may_be_sentence = bool(_STARTS_SENTENCE.fullmatch(ending) and _GOES_ON.match(rest))
    is_address = is_pointed_at or bool(_CASE_ENDING.match(rest))
    is_everyday, has_path = ending in _EVERYDAY, bool(_PATH.match(rest))
    plain = fold(name)
    if _CALLED_A_SITE.match(rest):
        return SURE
    if _is_word(name):
        if _TRADE_COMPOUND.fullmatch(plain):
            return DOUBTFUL if may_be_sentence else SURE
        is_odd = (is_address and not may_be_sentence) or (has_path and not is_everyday)
        return DOUBTFUL if is_odd else NO_LINK
    if is_address or has_path:
        return SURE
    if _TRADE_NAME.fullmatch(plain):
        return DOUBTFUL if may_be_sentence and is_everyday else SURE
    if may_be_sentence:
        is_odd = bool(_NUMBERED.search(name)) or (len(name) >= _LONG_NAME and not is_everyday)
        return DOUBTFUL if is_odd else NO_LINK
    is_spelled = dot.strip().isalpha()
    is_touted = is_spelled or _NUMBERED.search(name) or _TRADE_WORD.fullmatch(name)
    return SURE if is_touted and not is_everyday else DOUBTFUL


def _is_word(name: str) -> bool:
    plain = fold(name)
    if _ORDINARY_WORD.fullmatch(plain):
        return not _TRADE_AND_NUMBER.search(plain)
    return plain != name and not _TRADE_NAME.fullmatch(plain)
