from pathlib import Path

import pytest

from pisti_gateway.sharing.rules import Place, preview_of
from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay

EXAMPLES = Path(__file__).parents[3] / "libs/rules/examples"
NAMES = ["Ada", None, "Ece", "Efe"]


@pytest.fixture(
    params=["classic-tekli-turned-jack-and-last-card", "classic-esli-level-past-target"]
)
def record(request):
    return read_record((EXAMPLES / f"{request.param}.json").read_bytes())


def preview(record, place=None, **changes):
    facts = {"names": NAMES[: record.players], "totals": replay(record).totals, "seat": 1}
    return preview_of(record, place, **facts | {"language": "en", "voided": False} | changes)


def test_the_sharers_side_comes_first_and_a_nameless_seat_has_its_number(record):
    first, second = replay(record).totals
    ours, theirs = ("Player 2", "Ada") if record.players == 2 else ("Player 2 & Efe", "Ada & Ece")

    assert preview(record).title == f"{ours} {second} – {first} {theirs}"


def test_a_match_is_pictured_by_the_winners_best_pisti(record):
    replayed = replay(record)
    made = [
        one for hand in replayed.hands for one in hand.pistis if one.seat % 2 == replayed.winner
    ]
    best = max(made, key=lambda one: one.points)

    shown = preview(record)

    assert (shown.pisti, shown.cards[-1], len(shown.cards)) == (best.points, best.card, 2)


def test_a_play_is_pictured_on_what_lay_face_up(record):
    hand = record.hands[1]

    shown = preview(record, Place(2, 1), voided=True)

    assert shown.cards == (hand.deck[3], hand.plays[0])
    assert shown.title.startswith(NAMES[(record.first_dealer + 2) % record.players] or "Player 2")
    assert shown.caption.startswith("Hand 2, play 1 · ") and shown.caption.endswith(" · Voided")


@pytest.mark.parametrize("place", [Place(0, 1), Place(1, 0), Place(1, 49), Place(99, 1)])
def test_a_play_that_the_match_does_not_have_gives_the_whole_match(record, place):
    assert preview(record, place) == preview(record)
