"""Reads a match for signs of collusion, in a worker process."""

from typing import Final

import orjson

from pisti_contracts.table_pb2 import ListPlaysResponse
from pisti_integrity.collusion.rules.reader import PlayedHand, Valuer, choices_by_seat, read
from pisti_integrity.collusion.rules.readings import Reading
from pisti_platform.workers import Worker
from pisti_rules.cards import card
from pisti_rules.deal import Deal
from pisti_rules.hand import Seat
from pisti_rules.rulesets import RULE_SETS


def read_match(match: ListPlaysResponse, values_of: Valuer) -> list[Reading]:
    """By seat."""
    hands = [
        PlayedHand(
            Seat(hand.dealer),
            Deal(tuple(map(card, hand.deck)), tuple(map(card, hand.turned_jacks))),
            [card(played) for played in hand.plays],
            hand.by_person,
        )
        for hand in match.hands
    ]
    spec = match.spec
    seats = choices_by_seat(RULE_SETS[spec.rules], len(spec.seats), spec.target, hands)
    return [read(choices, values_of) for choices in seats]


def analyse_match(plays: bytes) -> bytes:
    """The readings by seat as JSON, or none if the match cannot be followed."""
    # Imported here, so that only the worker loads it.
    from pisti_strategy.players import card_values

    try:
        readings = read_match(ListPlaysResponse.FromString(plays), card_values)
    except (ValueError, LookupError):
        # A log that breaks the rules is for `pisti audit` to report.
        readings = []
    return orjson.dumps(readings, default=tuple)


ANALYST: Final = Worker("The collusion analyst", analyse_match, niceness=15, give_up_seconds=120)
