from random import Random

import orjson
import pytest

from pisti_integrity.collusion.rules.detectors import WINDOW, Conduct
from pisti_integrity.collusion.rules.reader import choices_by_seat, read
from pisti_integrity.collusion.rules.readings import Fit, Gift, Gifts, Reading, Sitting
from pisti_integrity.collusion.rules.suspicions import KINDS, evidence_of
from pisti_integrity.flags.store import MAX_EVIDENCE_BYTES
from pisti_rules.rulesets import CLASSIC
from pisti_rules.seeded import SeededMatch
from tests.support import cheats

EXPERT, FAIR, WEAK, DREADFUL = 0.05, 0.25, 0.6, 1.1


def sittings(name, seat, rate, results, stake=500, fit=None):
    """`results` is a W or an L for each Tekli match."""
    gifts = Gifts(100, 100 * rate, Gift(10.0, 2, 17, "10D", "9C"))
    reading = Reading(gifts, with_next=fit or Fit())
    return [
        Sitting(name, f"{number:032}", number, 2, seat, result == "W", stake, reading)
        for number, result in enumerate(results)
    ]


def opponents(results, *, plays, usually, other_plays=FAIR, **terms):
    history = sittings("veren", 0, usually, "WL" * 15) if usually else []
    mirrored = results.translate(str.maketrans("WL", "LW"))
    return (
        Conduct(sittings("veren", 0, plays, results, **terms), history),
        Conduct(sittings("alan", 1, other_plays, mirrored)),
    )


def found(one, other):
    return {kind: told for kind in KINDS if (told := evidence_of(kind, one, other))}


def test_who_plays_badly_against_one_opponent_alone_is_named_as_the_giver():
    giver, taker = opponents("LLWL", plays=WEAK, usually=FAIR)
    [(kind, evidence)] = found(taker, giver).items()

    assert (kind, evidence["giver"], evidence["taker"]) == ("points_given_away", "veren", "alan")
    assert "0.60 a choice. In 30 matches against others they gave 0.25" in evidence["reasons"][0]
    assert "lost 3 stakes (1,500 chips) to the taker's side, and won 1" in evidence["reasons"][1]
    assert "hand 2, play 17: 10D where Hard plays 9C" in evidence["matches"][0]["note"]


@pytest.mark.parametrize("rate", [WEAK, DREADFUL])
def test_who_plays_badly_against_everybody_may_lose_every_match(rate):
    assert found(*opponents("L" * 30, plays=rate, usually=rate, other_plays=EXPERT)) == {}


def test_a_newcomer_is_flagged_only_for_worse_than_weak_play():
    assert found(*opponents("L" * 10, plays=WEAK, usually=None)) == {}
    assert list(found(*opponents("L" * 10, plays=DREADFUL, usually=None))) == ["points_given_away"]


def test_two_matches_are_too_few_to_judge():
    assert found(*opponents("LL", plays=3, usually=EXPERT)) == {}


def test_chips_that_go_one_way_between_equals_are_flagged_however_well_the_loser_plays():
    assert list(found(*opponents("L" * 15, plays=FAIR, usually=FAIR))) == ["chip_flow"]
    assert found(*opponents("L" * 8, plays=FAIR, usually=FAIR)) == {}
    assert found(*opponents("LLW" * 10, plays=FAIR, usually=FAIR)) == {}
    assert found(*opponents("L" * 15, plays=FAIR, usually=FAIR, stake=0)) == {}


def test_the_fullest_evidence_fits_in_a_flag():
    pair = opponents("L" * WINDOW, plays=9.9, usually=FAIR, stake=250_000, fit=Fit(99, 90, 20, 9))
    evidence = found(*pair)["points_given_away"]
    assert (len(evidence["reasons"]), len(evidence["matches"])) == (3, WINDOW)
    assert len(orjson.dumps(evidence)) <= MAX_EVIDENCE_BYTES


def played(styles, matches=8):
    random, players = Random(7), len(styles)
    by_seat = [Conduct([]) for _ in styles]
    for number in range(matches):
        game = SeededMatch(CLASSIC, players, 101, random.randbytes(32))
        hands = cheats.play_match(game, styles, random)
        for seat, choices in enumerate(choices_by_seat(CLASSIC, players, 101, hands)):
            facts = (f"seat {seat}", f"table {number}", number, players, seat, False, 0)
            by_seat[seat].together.append(Sitting(*facts, read(choices, None)))
    return by_seat


def test_partners_who_share_cards_are_flagged_and_the_pair_that_they_beat_is_not():
    seats = played([cheats.medium_sharing, cheats.medium_play] * 2)
    assert list(found(seats[0], seats[2])) == ["card_sharing"]
    assert found(seats[1], seats[3]) == found(seats[0], seats[1]) == {}


def test_feeding_the_next_seat_flags_that_opponent_and_not_the_other():
    seats = played([cheats.feeds(cheats.medium_play), *[cheats.medium_play] * 3])
    assert found(seats[0], seats[1])["points_given_away"]["taker"] == "seat 1"
    assert found(seats[0], seats[3]) == found(seats[0], seats[2]) == {}
