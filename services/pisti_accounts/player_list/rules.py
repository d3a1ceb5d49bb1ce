"""How a part of a name is searched for: `sukru` finds Şükrü, and `IŞIK` finds ışık."""

import unicodedata
from typing import Final

from pisti_accounts.identity.rules.usernames import MAX_LENGTH

# Every letter of a name that the databases' own `lower` gets wrong, or that a keyboard may lack.
PLAIN_LETTERS: Final = dict(zip("IİıÇçĞğÖöŞşÜüÂâÎîÛû", "iiiccggoossuuaaiiuu", strict=True))


def searched_for(typed: str) -> str | None:
    """The text in plain lower case. None if no name can hold it."""
    # Programs that lower-case İ leave a loose dot above the i.
    text = unicodedata.normalize("NFKC", typed).strip().replace("i\u0307", "i")
    plain = text.translate(str.maketrans(PLAIN_LETTERS)).lower()
    return plain if plain.isascii() and plain.isprintable() and len(plain) <= MAX_LENGTH else None
