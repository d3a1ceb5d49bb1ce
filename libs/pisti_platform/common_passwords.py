"""The passwords that a guesser tries first: zxcvbn's, and Turkish ones, which it lacks."""

from functools import cache
from typing import Final

from anyascii import anyascii

# No common password is longer, and zxcvbn's time grows fast with the length.
_LONGEST: Final = 20
# It also tries each reading of the symbols as letters, which for a dozen takes a quarter second.
_MOST_SYMBOLS: Final = 2
# zxcvbn's list leaves out repeats and runs, such as 123123123, as its estimate finds those.
_FEW_GUESSES: Final = 1000

_TURKISH: Final = """
    sifre sifrem sifreniz sifresiz yenisifre parola parolam deneme merhaba selam bilmiyorum unuttum
    seniseviyorum askim canim bebegim birtanem hayatim annem babam canimannem allah bismillah
    turkiye ataturk mustafakemal osmanli vatan istanbul ankara izmir bursa antalya trabzon adana
    galatasaray cimbom fenerbahce fener besiktas kartal karakartal trabzonspor bursaspor
    mehmet mustafa ahmet ali huseyin hasan ibrahim murat emre fatma ayse emine zeynep elif
    bilgisayar pisti iskambil qwerty asdasd password admin
""".split()  # noqa: SIM905
# Among them the years of the big clubs, the conquest and the republic, and three number plates.
_ENDINGS: Final = """
    1 12 123 1234 12345 123456 1234567 12345678 123456789 123. 123!
    1903 1905 1907 1967 1453 1881 1923 06 34 35
""".split()  # noqa: SIM905
_DIGITS: Final = "1234567890" * 2


def plain(text: str) -> str:
    """Capitals, Turkish letters and spaces add little to a password that is tried first."""
    return "".join(anyascii(text).lower().split())


def is_common(password: str) -> bool:
    from zxcvbn import zxcvbn  # Not at the top: it takes 14 MB, and most processes set no password.

    if len(typed := plain(password)) > _LONGEST or not typed:
        return password.isspace()
    if typed in _listed() or _DIGITS.startswith(typed):
        return True
    symbols = {sign for sign in typed if not sign.isalnum()}
    return len(symbols) <= _MOST_SYMBOLS and zxcvbn(typed)["guesses"] < _FEW_GUESSES


@cache
def _listed() -> frozenset[str]:
    from zxcvbn.frequency_lists import FREQUENCY_LISTS

    turkish = (word + ending for word in _TURKISH for ending in ("", word, *_ENDINGS))
    return frozenset((*FREQUENCY_LISTS["passwords"], *turkish))
