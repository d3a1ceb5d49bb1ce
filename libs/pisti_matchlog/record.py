"""The record of a finished match, made from its log."""

from collections.abc import Iterable

import orjson

from pisti_contracts import matchlog_pb2 as ev
from pisti_matchlog.entries import Entry
from pisti_rules.cards import Card, card
from pisti_rules.deal import commitment
from pisti_rules.records import Fairness, Record, RecordedHand
from pisti_rules.rulesets import RULE_SETS


def record_json(entries: Iterable[Entry]) -> bytes:
    """It copies the cards and runs no rule, so the log must be known to keep the rules."""
    opened, *events = (entry.event() for entry in entries)
    assert isinstance(opened, ev.Opened)
    players = len(opened.spec.seats)
    seeds = [""] * players
    seed_hashes: list[str | None] = [None] * players
    hands: list[tuple[ev.HandDealt, list[Card]]] = []
    has_ended = False
    for event in events:
        match event:
            case ev.CardPlayed():
                hands[-1][1].append(card(event.card))
            case ev.HandDealt():
                hands.append((event, []))
            case ev.SeedPledged():
                seed_hashes[event.seat] = event.seed_hash
            case ev.SeedRevealed():
                seeds[event.seat] = event.client_seed
            case ev.Ended():
                has_ended = True
    assert has_ended, "a record would give away a live seed"
    record = Record(
        rules=RULE_SETS[opened.spec.rules],
        players=players,
        target=opened.spec.target,
        first_dealer=hands[0][0].dealer,
        hands=tuple(
            RecordedHand(tuple(map(card, dealt.deck)), tuple(plays)) for dealt, plays in hands
        ),
        fairness=Fairness(
            commitment=commitment(opened.server_seed),
            server_seed=opened.server_seed,
            client_seeds=tuple(seeds),
            seed_hashes=tuple(seed_hashes),
        ),
    )
    return orjson.dumps(record.to_json())
