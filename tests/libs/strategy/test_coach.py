from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from pisti_rules.cards import DECK, JACK, POINTS, RANK, points
from pisti_rules.hand import PileTaken, Play, decide
from pisti_rules.records import RecordedHand
from pisti_rules.replay import replay
from pisti_rules.rulesets import CLASSIC, PLAYER_COUNTS, RULE_SETS
from pisti_rules.seeded import SeededMatch
from pisti_rules.views import face_up_pile, view_of
from pisti_strategy.coach.analysis import analyse, review
from pisti_strategy.coach.report import Grade
from pisti_strategy.coach.sentences import TEMPLATES
from pisti_strategy.levels import Level
from pisti_strategy.players import card_values, choose
from tests.libs.rules.positions import random_hand
from tests.libs.strategy.situations import view_with
from tests.libs.strategy.test_hard import THREE_KINGS_GO


@cache
def hard_against_easy(players):
    game = SeededMatch(CLASSIC, players, 101, bytes(32))
    game.play_out(lambda view: choose(view, (Level.HARD, Level.EASY)[view.seat % 2]))
    return game.match, analyse(record := game.record(), replay(record))


def test_a_risky_lead_is_answered_with_the_safe_one_and_why_in_both_languages():
    judged = review(view_with("KS 4D 5S 10H", THREE_KINGS_GO), "4D", hand_number=1)

    assert (judged.best, judged.play, judged.points_lost > 1) == ("KS", 17, True)
    assert judged.reason.text.en == "Three kings were out, so the king was a safe lead."
    assert judged.reason.text.tr == "Üç papaz çıkmıştı; bu yüzden papaz güvenli bir açılıştı."


def test_a_missed_pisti_is_a_blunder():
    judged = review(view_with("5S 9C 4D", plays="7S 9H"), "4D", hand_number=1)

    assert (judged.grade, judged.best, judged.reason.code) == (Grade.BLUNDER, "9C", "pisti")


def test_of_two_cards_that_take_the_one_that_scores_is_banked():
    judged = review(view_with("10C 10D 4D 5D", face_up="10H"), "10C", hand_number=1)

    assert (judged.best, judged.reason.code, judged.reason.facts["points"]) == (
        "10D",
        "banks_points",
        3,
    )


def test_cards_that_differ_only_in_suit_are_no_choice():
    judged = review(view_with("5S 5C 5D", plays="7S 9H"), "5D", hand_number=1)

    assert (judged.grade, judged.best, judged.points_lost) == (Grade.FORCED, "5D", 0)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_hard_loses_nothing_and_easy_is_shown_its_three_costliest_mistakes(players):
    _, (hard, easy, *_) = hard_against_easy(players)

    assert (hard.accuracy, hard.points_lost, hard.mistakes) == (100, 0, [])
    losses = sorted(play.points_lost for hand in easy.hands for play in hand.plays)
    assert [play.points_lost for play in easy.mistakes] == losses[:-4:-1]
    assert 0 < easy.accuracy < 100


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_luck_and_skill_add_up_to_the_result_and_one_sides_are_the_others_reversed(players):
    match, (ours, theirs, *_) = hard_against_easy(players)

    assert ours.split.result == match.totals[0] - match.totals[1]
    assert ours.split.skill > 0
    for split in (ours.split, *(hand.split for hand in ours.hands)):
        assert split.luck + split.skill == pytest.approx(split.result, abs=0.011)
    assert (theirs.split.luck, theirs.split.skill) == (-ours.split.luck, -ours.split.skill)


def test_a_card_is_judged_the_same_whatever_the_seat_could_not_see():
    game = SeededMatch(CLASSIC, 2, 101, bytes(32))
    leader = game.match.hand.turn
    game.play(game.match.hand.held[leader][0])
    record = replace(game.record(), fairness=None)
    deck, plays = record.hands[0].deck, record.hands[0].plays
    other = replace(record, hands=(RecordedHand(deck[:8] + deck[:7:-1], plays),))

    judged, judged_again = (analyse(one, replay(one))[leader] for one in (record, other))

    assert judged == judged_again
    assert (judged.hands[0].split, judged.hands[0].plays[0].card) == (None, plays[0])


def claims(match, facts):
    """For each reason, whether it is true. This looks at the whole hand, as the coach cannot."""
    hand = match.hand
    view, held, showing = view_of(match, hand.turn), hand.held[hand.turn], face_up_pile(hand)
    best, rival = facts["card"], facts.get("rival")
    gone = {view.face_up, *view.plays, *view.face_down}
    elsewhere = Counter(RANK[card] for card in DECK if card not in gone and card not in held)
    ranks = [RANK[card] for card in held]

    def capture(card):
        events = decide(hand, Play(hand.turn, card))
        return next((event for event in events if isinstance(event, PileTaken)), None)

    def is_pile(*added):
        return (facts["cards"], facts["points"]) == (
            len(hand.pile) + len(added),
            points(showing),
        )

    def is_placed():
        out = sum(RANK[card] == RANK[best] for card in gone)
        return (facts["out"], facts["held"]) == (out, ranks.count(RANK[best])) == (out, 4 - out)

    def next_seat_let_it_lie():
        turns = view.history().turns[len(view.plays) - view.plays_this_deal :]
        return any(
            turn.onto.size and RANK[turn.onto.top] == RANK[best] != RANK[turn.card]
            for turn in turns
            if turn.seat == (view.seat + 1) % view.players
        )

    return {
        "pisti": lambda: capture(best).pisti == facts["points"] > 0,
        "only_card": lambda: held == (best,),
        "equal_cards": lambda: len(held) > 1 and rival is None,
        "banks_points": lambda: capture(best) and capture(rival) and POINTS[best] > POINTS[rival],
        "match_saves_jack": lambda: capture(best) and RANK[rival] == JACK != RANK[best],
        "match_takes": lambda: RANK[best] == RANK[showing[-1]] and is_pile(best),
        "jack_takes": lambda: RANK[best] == JACK and capture(best) and is_pile(best),
        "jack_takes_nothing": lambda: RANK[rival] == JACK and not hand.pile,
        "pile_is_safe": lambda: JACK in ranks and not elsewhere[JACK] + elsewhere[RANK[best]],
        "keeps_jack": lambda: RANK[rival] == JACK and not capture(best) and is_pile(),
        "safe_lead": lambda: not hand.pile and is_placed(),
        "safe_discard": lambda: hand.pile and is_placed(),
        "keeps_points": lambda: (
            not capture(rival) and facts["points"] == POINTS[rival] > POINTS[best]
        ),
        "rank_passed": next_seat_let_it_lie,
        "from_pair": lambda: facts["held"] == ranks.count(RANK[best]) > 1,
        "fewer_unseen": lambda: (
            facts["unseen"]
            == elsewhere[RANK[best]]
            < elsewhere[RANK[rival]]
            == facts["rival_unseen"]
        ),
        "keeps_safe_card": lambda: not elsewhere[RANK[rival]],
        "feeds_jack": lambda: JACK in ranks and facts["points"] == POINTS[best] > 0,
        "sheds_points": lambda: POINTS[best] and not points(showing),
        "keeps_safer_card": lambda: (
            facts["rival_unseen"] == elsewhere[RANK[rival]] < elsewhere[RANK[best]]
        ),
        "close_call": lambda: abs((values := card_values(view))[best] - values[rival]) < 0.25,
        "forecast": lambda: rival in held,
    }


def test_every_reason_is_true_of_its_position_and_few_are_vague():
    chance, given = Random(1), Counter()
    for _ in range(80):
        rules, players = chance.choice(list(RULE_SETS.values())), chance.choice(PLAYER_COUNTS)
        for match in list(random_hand((rules, players, 101, chance.randbytes(32))))[:-1]:
            view = view_of(match, match.hand.turn)
            reason = review(view, chance.choice(view.hand), hand_number=1).reason
            assert claims(match, reason.facts)[reason.code](), (reason, view)
            given[reason.code] += 1

    assert set(given) | {"banks_points"} == set(TEMPLATES)
    assert given["forecast"] < 0.05 * given.total()
