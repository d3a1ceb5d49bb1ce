"""The record of a finished match, made from its log."""

from collections.abc import Iterable

import orjson

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import UnchosenPlay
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


def unchosen_plays(entries: Iterable[Entry]) -> dict[int, list[UnchosenPlay]]:
    """For each person's seat, the cards that the computer played there."""
    opened, *events = (entry.event() for entry in entries)
    assert isinstance(opened, ev.Opened)
    unchosen: dict[int, list[UnchosenPlay]] = {
        number: [] for number, seat in enumerate(opened.spec.seats) if seat.account_id
    }
    hand = play = 0
    for event in events:
        if isinstance(event, ev.HandDealt):
            hand, play = event.hand_number, 0
        elif isinstance(event, ev.CardPlayed):
            play += 1
            if event.by != ev.PLAYED_BY_PLAYER and event.seat in unchosen:
                by = "timeout" if event.by == ev.PLAYED_BY_TIMEOUT else "bot"
                unchosen[event.seat].append(UnchosenPlay(hand=hand, play=play, by=by))
    return unchosen
