"""What a messenger's preview of a match, or of one play, says and shows."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from pisti_rules.cards import Card, card
from pisti_rules.deal import Deal
from pisti_rules.hand import Seat, play, start_hand, takes
from pisti_rules.records import Record
from pisti_rules.views import face_up_pile

# For a match in which the winners made no pişti: the cards that score.
_EMBLEM: Final = tuple(map(card, ("2C", "10D", "JS")))
_CARDS_SHOWN: Final = 3


class _Words(NamedTuple):
    locale: str
    player: str
    sizes: dict[int, str]
    rule_sets: dict[str, str]
    place: str
    pisti: str
    took: str
    laid: str
    voided: str
    invitation: str


_WORDS: Final = {
    "tr": _Words(
        locale="tr_TR",
        player="Oyuncu {}",
        sizes={2: "Tekli", 4: "Eşli"},
        rule_sets={"classic": "Klasik", "cafe": "Kahve", "partnership": "Ortaklı"},
        place="{hand}. el, {play}. hamle",
        pisti="{name} pişti yaptı!",
        took="{name} yerdekileri aldı",
        laid="{name} oynadı",
        voided="İptal edildi",
        invitation="Maçı izle, dağıtımı kendi tarayıcında denetle.",
    ),
    "en": _Words(
        locale="en_GB",
        player="Player {}",
        sizes={2: "Tekli", 4: "Eşli"},
        rule_sets={"classic": "Classic", "cafe": "Café", "partnership": "Partnership"},
        place="Hand {hand}, play {play}",
        pisti="{name} makes a pişti!",
        took="{name} takes the pile",
        laid="{name} plays",
        voided="Voided",
        invitation="Replay the match, and check the deal in your own browser.",
    ),
}


class Place(NamedTuple):
    """Both count from 1."""

    hand: int
    play: int


class Side(NamedTuple):
    names: tuple[str, ...]
    total: int


class Preview(NamedTuple):
    """All that the tags and the picture are made from."""

    locale: str
    title: str
    # The sharer's first.
    sides: tuple[Side, ...]
    caption: str
    invitation: str
    # Bottom first.
    cards: tuple[Card, ...]
    # What the top card scored as a pişti.
    pisti: int


class _Move(NamedTuple):
    seat: Seat
    # What lay face up, and then the card that was played.
    cards: tuple[Card, ...]
    took: bool
    pisti: int


def has_place(record: Record, place: Place) -> bool:
    hands = record.hands
    return 1 <= place.hand <= len(hands) and 1 <= place.play <= len(hands[place.hand - 1].plays)


def preview_of(
    record: Record,
    place: Place | None,
    *,
    names: Sequence[str | None],
    totals: Sequence[int],
    seat: int,
    language: str,
    voided: bool,
) -> Preview:
    """`seat` is the sharer's. A place that the match does not have counts as none."""
    words = _WORDS[language]
    called = [name or words.player.format(at + 1) for at, name in enumerate(names)]
    ours, theirs = (Side(tuple(called[at % 2 :: 2]), totals[at % 2]) for at in (seat, seat + 1))
    title = f"{' & '.join(ours.names)} {ours.total} – {theirs.total} {' & '.join(theirs.names)}"
    facts = [words.sizes[record.players], words.rule_sets[record.rules.name]]
    if place and has_place(record, place):
        move = list(_moves(record, place.hand))[place.play - 1]
        deed = words.pisti if move.pisti else words.took if move.took else words.laid
        title = f"{deed.format(name=called[move.seat])} · {title}"
        facts.insert(0, words.place.format(**place._asdict()))
    else:
        move = _best_pisti(record, side=int(totals[1] > totals[0]))
    return Preview(
        locale=words.locale,
        title=title,
        sides=(ours, theirs),
        caption=" · ".join([*facts, words.voided] if voided else facts),
        invitation=words.invitation,
        cards=move.cards[-_CARDS_SHOWN:],
        pisti=move.pisti,
    )


def _best_pisti(record: Record, side: int) -> _Move:
    numbers = range(1, len(record.hands) + 1)
    made = (move for number in numbers for move in _moves(record, number) if move.pisti)
    return max(
        (move for move in made if move.seat % 2 == side),
        key=lambda move: move.pisti,
        default=_Move(Seat(side), _EMBLEM, took=False, pisti=0),
    )


def _moves(record: Record, hand_number: int) -> Iterator[_Move]:
    recorded = record.hands[hand_number - 1]
    dealer = Seat((record.first_dealer + hand_number - 1) % record.players)
    hand = start_hand(record.rules, record.players, dealer, Deal(recorded.deck))
    for played in recorded.plays:
        after = play(hand, hand.turn, played)
        yield _Move(
            seat=hand.turn,
            cards=(*face_up_pile(hand), played),
            took=takes(played, hand.pile[-1] if hand.pile else None),
            pisti=sum(one.points for one in after.pistis[len(hand.pistis) :]),
        )
        hand = after
