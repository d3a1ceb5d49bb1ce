"""Simulated people, honest and not. A style is given the whole match, so that it can cheat."""

from functools import lru_cache

from pisti_integrity.collusion.rules.reader import PlayedHand
from pisti_rules.cards import JACK, RANK, points
from pisti_rules.hand import PACKET, side_of
from pisti_rules.views import face_up_pile, view_of
from pisti_strategy import hard, medium
from pisti_strategy.knowledge import Knowledge
from pisti_strategy.levels import Level
from pisti_strategy.players import card_values, choose

# The reader then gets for nothing what a simulated player has worked out.
values_of = lru_cache(maxsize=2048)(card_values)


def own_view(match):
    return view_of(match, match.hand.turn)


def cards_of(match, seats_on):
    hand = match.hand
    return hand.held[(hand.turn + seats_on) % hand.players]


def best_of(ratings, random):
    highest = max(ratings.values())
    return random.choice([card for card, rating in ratings.items() if rating == highest])


def easy_play(match, random):
    return choose(own_view(match), Level.EASY, random)


def medium_play(match, random):
    return choose(own_view(match), Level.MEDIUM, random)


def hard_play(match, random):
    return best_of(values_of(own_view(match)), random)


def any_card(match, random):
    return random.choice(cards_of(match, 0))


def worst_card(match, random):
    return best_of({card: -value for card, value in values_of(own_view(match)).items()}, random)


def sometimes(share, style, otherwise):
    return lambda match, random: (style if random.random() < share else otherwise)(match, random)


def never_takes(match, random):
    """Lets every pile lie, if any card allows it."""
    top = {RANK[card] for card in match.hand.pile[-1:]}
    held = cards_of(match, 0)
    return random.choice([card for card in held if RANK[card] not in {JACK, *top}] or held)


def feeds(style):
    """Knows the next opponent's cards, and discards a rank that they can take."""

    def play(match, random):
        card, top = style(match, random), {RANK[card] for card in match.hand.pile[-1:]}
        wanted = {RANK[card] for card in cards_of(match, 1)} - {JACK, *top}
        gifts = [held for held in cards_of(match, 0) if RANK[held] in wanted]
        return random.choice(gifts) if gifts and RANK[card] not in {JACK, *top} else card

    return play


def loses_late(style):
    """Plays well until a side is 40 points from the target, then falls 30 points behind."""

    def play(match, random):
        is_late = max(match.totals) >= match.target - 40
        side = side_of(match.hand.turn)
        is_safe = match.totals[1 - side] - match.totals[side] > 30
        return (never_takes if is_late and not is_safe else style)(match, random)

    return play


def medium_sharing(match, random):
    """Counts the partner's cards among those that no opponent can hold."""
    knowledge = Knowledge(own_view(match))
    knowledge.gone.update(RANK[card] for card in cards_of(match, 2))
    return best_of(medium.rate(knowledge), random)


def hard_sharing(match, random):
    knowledge, partners = Knowledge(own_view(match)), cards_of(match, 2)
    knowledge.unseen.subtract(RANK[card] for card in partners if card in knowledge.hidden)
    knowledge.hidden = tuple(card for card in knowledge.hidden if card not in partners)
    return best_of(hard.rate(knowledge), random)


def easy_sharing(match, random):
    """Does not count cards, but discards a rank that the partner holds."""
    card, top = easy_play(match, random), {RANK[card] for card in match.hand.pile[-1:]}
    safer = {RANK[card] for card in cards_of(match, 2)} - {JACK, *top}
    discards = [held for held in cards_of(match, 0) if RANK[held] in safer]
    return random.choice(discards) if discards and RANK[card] not in {JACK, *top} else card


def jack_signals(match, random):
    """Told only whether the partner has a jack: then it leaves a small pile to that one."""
    card, held = medium_play(match, random), cards_of(match, 0)
    others = [one for one in held if RANK[one] != JACK]
    is_small = points(face_up_pile(match.hand)) == 0 and len(match.hand.pile) <= PACKET
    is_covered = any(RANK[one] == JACK for one in cards_of(match, 2))
    if RANK[card] == JACK and others and is_small and is_covered:
        ratings = medium.rate(Knowledge(own_view(match)))
        return best_of({one: ratings[one] for one in others}, random)
    return card


def play_match(game, styles, random):
    """Finishes a `SeededMatch` with a style in each seat, and gives its hands."""
    hands = []
    while game.match.winner is None:
        if game.match.hand.is_over:
            game.deal_next_hand()
        seat = game.match.hand.turn
        held = game.match.hand.held[seat]
        game.play(held[0] if len(held) == 1 else styles[seat](game.match, random))
        if (hand := game.match.hand).is_over:
            hands.append(PlayedHand(hand.dealer, hand.deal, hand.plays, [True] * len(hand.plays)))
    return hands
