"""A line as the rules see it."""

from typing import Final, NamedTuple

from pisti_moderation import letters
from pisti_moderation.disguises import Unmasker
from pisti_moderation.patterns import listed

# Frequent words that the other language does not have.
_ENGLISH: Final = listed("""
    the a an i im ive ill id you your youre u ur we they he she my our is are was were be been am
    have has had got do does did dont didnt cant not this that thats what who why how where when
    to of for with from and or but so if it its me all just good nice well game play played
    please pls thanks thank sorry lol hi hello hey bye yes one luck partner hand cards go up out
    again time no there here too very will can wow great sick pic back
""")
_TURKISH: Final = listed(r"""
    bir bi bu su ben sen biz siz ve ile ama de da mi mu ne cok iyi var yok icin gibi daha ya yine
    bende sende bana sana beni seni benim senin lan abi ortak hadi tamam oyun el degil misin herif
    \w+(?:yor\w*|[ae]c[ae][kg]\w*|[dt][iu]m|siniz|lar[iu]\w*|leri\w*|mis)
""")


class Reading(NamedTuple):
    # As written, in plain lower case, with Turkish letters and without.
    lowered: str
    text: str
    # Out of their disguises and parted by single spaces, with Turkish letters and without.
    spelled: str
    words: str
    is_english: bool


def read(line: str, unmasker: Unmasker) -> Reading:
    lowered = letters.lower(line)
    spelled = " ".join(unmasker.words(lowered)).strip(", ")
    words = letters.fold(spelled)
    # Not ı, which may be a capital I, nor ş, which is in the name of the game.
    turkish = len(_TURKISH.findall(words)) + any(letter in lowered for letter in "çğöü")
    is_english = len(_ENGLISH.findall(words)) > turkish
    return Reading(lowered, letters.fold(lowered), spelled, words, is_english)
