"""Plays and score sheets as lines of text."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from pisti_cli.play.wording import ENGLISH, Wording
from pisti_rules.cards import Card
from pisti_rules.deal import FACE_UP_INDEX
from pisti_rules.hand import FACE_DOWN, PLAYS_PER_HAND, Hand
from pisti_rules.history import History, Turn, follow
from pisti_rules.proof import Verdict
from pisti_rules.records import Record
from pisti_rules.replay import Replay
from pisti_rules.scoring import Sheet

_VERDICTS: Final = {
    Verdict.PROVEN: "The deal is proven fair: the server seed matches its commitment, and every "
    "deck follows from the seeds.",
    Verdict.NO_SEEDS: "The deal is not proven: this record has no seeds to check it against.",
    Verdict.NOT_FULLY_PROVEN: "The deal is not fully proven: every deck follows from the seeds, "
    "but {reason}, which gave someone a choice of deals.",
    Verdict.FAILED: "The deal FAILS its proof: {reason}.",
}


def narrate(record: Record, replayed: Replay) -> Iterator[str]:
    """A whole match, for someone who checks it."""
    seats = [f"Seat {seat}" for seat in range(record.players)]
    yield f"Pişti to {record.target}, {record.rules.name} rules, {record.players} players."
    yield " ".join(f"Side {side}: {' and '.join(seats[side::2]).lower()}." for side in (0, 1))
    for number, hand in enumerate(replayed.hands, 1):
        yield ""
        yield from _hand_lines(hand, number, seats)
        yield ""
        if hand.is_over:
            yield from sheet_lines(
                ENGLISH, replayed.sheets[number - 1], ("Side 0", "Side 1"), seats
            )
        else:
            yield f"  Unfinished after {len(hand.plays)} of {PLAYS_PER_HAND} plays, so not scored."
    first, second = replayed.totals
    result = "Nobody has won yet" if replayed.winner is None else f"Side {replayed.winner} wins"
    yield ""
    yield f"{result}. Side 0 has {first}, side 1 has {second}."
    yield _VERDICTS[replayed.proof.verdict].format(reason=replayed.proof.reason)


def outcome(words: Wording, turn: Turn) -> str:
    if turn.pisti:
        return words.pisti.format(points=turn.pisti)
    return words.taken.format(count=turn.taken) if turn.taken else ""


def sweep_lines(words: Wording, hand: Hand, history: History, seats: Sequence[str]) -> list[str]:
    if not hand.is_over or not history.pile.size or hand.last_taker is None:
        return []
    return ["  " + words.swept.format(name=seats[hand.last_taker], count=history.pile.size)]


def sheet_lines(
    words: Wording,
    sheet: Sheet,
    sides: Sequence[str],
    seats: Sequence[str],
    show: Callable[[Card], str] = str,
) -> Iterator[str]:
    rows = (("", *sides), *zip(words.sheet_rows, *sheet.sides, strict=True))
    for label, first, second in rows:
        yield f"  {label:<16}{first:>8}{second:>8}"
    for seat, card, points in sheet.pistis:
        yield "  " + words.pisti_made.format(name=seats[seat], card=show(card), points=points)


def _hand_lines(hand: Hand, number: int, seats: Sequence[str]) -> Iterator[str]:
    face_up, face_down = hand.deal.deck[FACE_UP_INDEX], " ".join(hand.deal.deck[:FACE_DOWN])
    history = follow(hand.rules, hand.players, hand.dealer, face_up, hand.plays)
    opening = ENGLISH.hand_starts.format(number=number, dealer=seats[hand.dealer], card=face_up)
    yield f"{opening}. Face down: {face_down}"
    for play, turn in enumerate(history.turns, 1):
        yield f"  {play:>2}. {seats[turn.seat]}  {turn.card:<3}  {outcome(ENGLISH, turn)}".rstrip()
    yield from sweep_lines(ENGLISH, hand, history, seats)
