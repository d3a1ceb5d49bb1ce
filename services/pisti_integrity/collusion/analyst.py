"""A program that reads matches, one a line in hex, and writes a line of readings for each.

It is a process of its own, since a thread would hold the interpreter's lock while plays wait.
"""

import os
import sys
from typing import Final

import orjson

from pisti_contracts.table_pb2 import ListPlaysResponse
from pisti_integrity.collusion.rules.reader import PlayedHand, Valuer, choices_by_seat, read
from pisti_integrity.collusion.rules.readings import Reading
from pisti_rules.cards import card
from pisti_rules.deal import Deal
from pisti_rules.hand import Seat
from pisti_rules.rulesets import RULE_SETS

_NICENESS: Final = 15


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


def main() -> None:
    os.nice(_NICENESS)
    from pisti_strategy.players import card_values

    for line in sys.stdin:
        try:
            readings = read_match(ListPlaysResponse.FromString(bytes.fromhex(line)), card_values)
        except (ValueError, LookupError):
            # A log that breaks the rules is for `pisti audit` to report.
            readings = []
        print(orjson.dumps(readings, default=tuple).decode())


if __name__ == "__main__":
    main()
