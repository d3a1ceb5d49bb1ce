"""Names for guests and for unmarked bots. Both draw from here, so a name does not tell which."""

from random import Random

_FIRST = (
    "Demli Sade Tatlı Serin Uslu Çevik Sakin Neşeli Mavi Yeşil Altın Gizli Hızlı Usta Şen Köpüklü"
)
_SECOND = (
    "Çay Kahve Simit Lokum Martı Vapur Lodos Poyraz Çınar Lale Fincan Kedi Fener Ayva Nar Kirpi"
)


def nickname(random: Random) -> str:
    first, second = (random.choice(words.split()) for words in (_FIRST, _SECOND))
    return f"{first}{second}{random.randrange(10, 10_000)}"


def stems() -> list[str]:
    """Every nickname, less its number."""
    return [first + second for first in _FIRST.split() for second in _SECOND.split()]
