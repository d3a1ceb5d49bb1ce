"""A flag's evidence in Turkish. It is stored in English, as suspicions.py words it."""

from typing import Final

from pisti_matchlog.turkish import Phrasebook

_SENTENCES: Final = Phrasebook(
    {
        "In {} matches these partners seemed to know each other's cards.": (
            "Bu eşler {} maçta birbirinin kâğıtlarını biliyor gibiydi."
        ),
        "Such a discard is safer from the opponents.": "Böyle bir kâğıdı rakipler daha zor alır.",
        "In {} choices the giver gave away {} points compared with Hard's cards, {} a choice.": (
            "Veren oyuncu {} seçimde, Zor botun oyununa göre {} puan bıraktı; seçim başına {}."
        ),
        "They have played too little against others to compare, but that is more than a very weak "
        "honest player gives.": (
            "Başkalarına karşı, karşılaştırmaya yetecek kadar oynamamış; ama çok zayıf dürüst bir "
            "oyuncu bile bu kadar bırakmaz."
        ),
        "In {} matches against others they gave {}.": "Başkalarıyla oynadığı {} maçta bu oran {}.",
        "The excess is {} standard deviations.": "Fark {} standart sapma.",
        "They seem to know that player's cards.": "O oyuncunun kâğıtlarını biliyor gibi.",
        "The giver let the taker have points in {} matches.": (
            "Veren oyuncu {} maçta alan oyuncuya puan bıraktı."
        ),
        "Chips went one way, from the giver to the taker.": (
            "Çipler tek yönde, veren oyuncudan alan oyuncuya gitti."
        ),
        "Between honest players of their skill, so one-sided a run comes about once in {}.": (
            "Bu düzeydeki dürüst oyuncular arasında böyle tek yanlı bir seri yaklaşık {} seride "
            "bir görülür."
        ),
        "{} of {} free discards were of a rank that the partner held, where chance gives {}.": (
            "Serbestçe atılan {1} kâğıttan {0} tanesinin aynısı eşinin elindeydi; şansla "
            "beklenen {2}."
        ),
        "{} of {} free discards were of a rank that the opponent held, where chance gives {}.": (
            "Serbestçe atılan {1} kâğıttan {0} tanesinin aynısı rakibin elindeydi; şansla "
            "beklenen {2}."
        ),
        "Seat {} won, and gave away {} points in {} choices.": (
            "Koltuk {0} kazandı ve {2} seçimde {1} puan bıraktı."
        ),
        "Seat {} lost, and gave away {} points in {} choices.": (
            "Koltuk {0} kaybetti ve {2} seçimde {1} puan bıraktı."
        ),
        "The most, {}, went in hand {}, play {}: {} where Hard plays {}.": (
            "En çoğu ({0}) {1}. elin {2}. hamlesinde gitti: Zor bot {4} oynardı, o {3} oynadı."
        ),
        "The giver lost {} stakes ({} chips) to the taker's side, and won {} ({} chips).": (
            "Veren oyuncu, alanın tarafına {} maç ({} çip) kaybetti; {} maç ({} çip) kazandı."
        ),
    }
)


def in_turkish(evidence: object) -> object:
    """It keeps its shape, its keys and its ids."""
    if isinstance(evidence, dict):
        return {key: in_turkish(value) for key, value in evidence.items()}
    if isinstance(evidence, list):
        return [in_turkish(one) for one in evidence]
    return _SENTENCES(evidence) if isinstance(evidence, str) else evidence
