import re

import pytest

from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay
from tests.services.cli.invocation import pisti


@pytest.fixture
def file(tmp_path):
    return tmp_path / "match.json"


@pytest.mark.parametrize("options", ["", "--players 4 --rules Cafe --target 151 --level hard"])
def test_a_whole_match_ends_with_the_score_that_its_record_proves(file, options):
    status, out, _ = pisti(
        "play", "--seed", "1", "--record", file, *options.split(), stdin=b"z\n" * 1000
    )
    replayed = replay(read_record(file.read_bytes()))
    result = {0: "won", 1: "lost"}[replayed.winner]
    assert (status, replayed.proof.fair) == (0, True)
    assert "You {}, {} to {}.".format(result, *replayed.totals) in out


def test_bad_input_is_asked_again_and_only_visible_cards_are_shown(file):
    typed = b"\n\xff\nnonsense\n?\nq\nz\n"
    status, out, _ = pisti(
        "play", "--seed", "2", "--record", file, stdin=typed, PYTHONIOENCODING="ascii"
    )
    hand = replay(read_record(file.read_bytes())).hands[0]
    table = re.sub(r"Aces and jacks.*", "", out)
    assert (status, out.count("Play (z x c v)"), len(hand.held[0])) == (0, 5, 4)
    visible = {hand.deal.deck[3], *hand.plays, *hand.held[0]}
    assert set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", table)) == visible


def test_a_seed_repeats_its_deal_and_a_card_is_played_by_name():
    card = re.search(r"\[v\] (\S+)", pisti("play", "--seed", "3")[1])[1]
    out = pisti("play", "--seed", "3", stdin=f" {card.lower()}\r\n".encode())[1]
    assert re.search(f"You +{card}", out)


def test_the_end_of_input_stops_the_match_in_the_language_of_the_locale():
    status, out, _ = pisti("play", LC_ALL="tr_TR.UTF-8", PYTHONIOENCODING="utf-8")
    assert (status, out.splitlines()[-1]) == (0, "Oyun 0-0 iken bırakıldı.")


def test_an_earlier_record_is_not_overwritten(file):
    file.write_text("earlier")
    status, _, err = pisti("play", "--record", file)
    assert (status, file.read_text()) == (2, "earlier")
    assert "already exists" in err


@pytest.mark.parametrize(
    ("option", "cause"), [("--players=3", "2 or 4"), ("--record=absent/m.json", "cannot write")]
)
def test_a_bad_option_is_refused_before_the_first_card(option, cause):
    status, out, err = pisti("play", option)
    assert (status, out) == (2, "")
    assert cause in err
