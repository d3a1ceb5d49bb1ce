"""Turkish for what a case says, where the English was written elsewhere or stored long ago."""

import re
from collections.abc import Mapping
from typing import Final

_CARD_OR_NUMBER: Final = r"((?:10|[2-9AJQK])[CDHS]|-?\d+(?:,\d{3})*(?:\.\d+)?)"
_SEPARATORS: Final = str.maketrans(",.", ".,")


def number(value: float, layout: str = ",") -> str:
    """1.250,5 where English has 1,250.5."""
    return format(value, layout).translate(_SEPARATORS)


class Phrasebook:
    """English phrases and their Turkish. `{}` is a number or a card. Other words are left alone."""

    def __init__(self, phrases: Mapping[str, str]) -> None:
        self._phrases = [
            (re.compile(_CARD_OR_NUMBER.join(map(re.escape, english.split("{}")))), turkish)
            for english, turkish in phrases.items()
        ]

    def __call__(self, text: str) -> str:
        for english, turkish in self._phrases:
            pieces, done = [], 0
            for found in english.finditer(text):
                values = (one.translate(_SEPARATORS) for one in found.groups())
                pieces += [text[done : found.start()], turkish.format(*values)]
                done = found.end()
            text = "".join(pieces) + text[done:]
        return text


# Of `findings.seat_names`. A player's name has no space, so none of these can be part of one.
seat_name: Final = Phrasebook(
    {"The bot (": "Bot (", "(seat {})": "(koltuk {})", "Seat {}": "Koltuk {}"}
)

# Of `checks`, `examination` and `pisti_rules.proof`. The table service sends them as text.
fault: Final = Phrasebook(
    {
        "it has no entries": "içinde hiç satır yok",
        "entry {} is missing": "{}. satır eksik",
        "entry {} cannot be read, or breaks the rules": "{}. satır okunamıyor ya da kuraldışı",
        "entry {}:": "{}. satır:",
        "it comes after the end of the match": "maç bittikten sonra geliyor",
        "the seed does not match its pledge": "tohum, taahhüdüne uymuyor",
        "the deal does not follow from the seeds": "dağıtım tohumlara uymuyor",
        "the score does not follow from the plays": "skor oynanan kâğıtlara uymuyor",
        "the log was changed after the match ended": "günlük, maç bittikten sonra değiştirilmiş",
        "the reason for voiding does not fit who came": "iptal nedeni masaya gelenlere uymuyor",
        "a player who came is counted as a no-show": "gelen bir oyuncu gelmemiş sayılıyor",
        "the outcome does not follow from the plays": "sonuç oynanan kâğıtlara uymuyor",
        "before hand {}:": "{}. elden önce:",
        "hand {}, deck, card {}:": "{}. el, destenin {}. kâğıdı:",
        "hand {}, deck:": "{}. el, deste:",
        "hand {}:": "{}. el:",
        "the SHA-256 of the server seed is not the commitment": (
            "sunucu tohumunun SHA-256 özeti taahhüde uymuyor"
        ),
        "the client seed of seat {} does not match its pledge": (
            "{} numaralı koltuğun tohumu taahhüdüne uymuyor"
        ),
        "the seeds make seat {} the first dealer, not {}": (
            "tohumlara göre ilk dağıtan koltuk {1} değil, {0}"
        ),
        "the seeds give {} cards, not {}": "tohumlar {1} değil, {0} kâğıt veriyor",
        "the seeds give {}, not {}": "tohumlar {1} değil, {0} veriyor",
        "the seed of seat {} was used without a pledge": (
            "{} numaralı koltuğun tohumu taahhütsüz kullanıldı"
        ),
        "seat {} pledged a seed and did not reveal it": (
            "{} numaralı koltuk taahhüt ettiği tohumu açıklamadı"
        ),
    }
)
