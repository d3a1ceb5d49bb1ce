"""The record of a finished match, made from its log."""

from collections.abc import Iterable

from pisti_contracts import matchlog_pb2 as ev
from pisti_matchlog.entries import Entry
from pisti_matchlog.state import retrace
from pisti_rules.deal import commitment
from pisti_rules.hand import Hand
from pisti_rules.records import Fairness, Record, RecordedHand


def record_of(entries: Iterable[Entry]) -> Record:
    hands: list[Hand] = []
    for step in retrace(entries):
        table = step.after
        if isinstance(step.event, ev.HandScored) and table.match:
            hands.append(table.match.hand)
    assert table.status == "finished", "a record would give away a live seed"
    server_seed = table.opened.server_seed
    return Record(
        rules=table.rules,
        players=len(table.seats),
        target=table.spec.target,
        first_dealer=hands[0].dealer,
        hands=tuple(RecordedHand(hand.deal.deck, hand.plays) for hand in hands),
        fairness=Fairness(
            commitment=commitment(server_seed),
            server_seed=server_seed,
            client_seeds=table.client_seeds,
            seed_hashes=tuple(seat.seed_hash for seat in table.seats),
        ),
    )
