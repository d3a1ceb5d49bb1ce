"""What the detectors find in a pair's matches, told so that a person can check it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from pisti_integrity.collusion.rules import detectors
from pisti_integrity.collusion.rules.detectors import Conduct, Fitting
from pisti_integrity.collusion.rules.readings import Fit, Sitting
from pisti_rules.hand import side_of

CARD_SHARING: Final = "card_sharing"
POINTS_GIVEN_AWAY: Final = "points_given_away"
CHIP_FLOW: Final = "chip_flow"

Evidence = dict[str, object]


def evidence_of(kind: str, one: Conduct, other: Conduct) -> Evidence | None:
    """None if the pair's matches, all as partners or all as opponents, give no cause."""
    if len(one.together) < detectors.FEWEST_MATCHES:
        return None
    are_partners = side_of(one.together[0].seat) == side_of(other.together[0].seat)
    if are_partners != (kind == CARD_SHARING):
        return None
    tell = KINDS[kind]
    return tell(one, other) if are_partners else tell(one, other) or tell(other, one)


def _card_sharing(one: Conduct, other: Conduct) -> Evidence | None:
    if not (fitting := detectors.shared_cards(one, other)):
        return None
    summary = f"In {len(one.together)} matches these partners seemed to know each other's cards."
    notes = [
        _hits(first.reading.with_partner.plus(second.reading.with_partner), "partner")
        for first, second in zip(one.together, other.together, strict=True)
    ]
    reason = f"{_fit(fitting, 'partner')} Such a discard is safer from the opponents."
    return _evidence(summary, [reason], one.together, notes)


def _points_given_away(giver: Conduct, taker: Conduct) -> Evidence | None:
    generosity, fitting = detectors.given_points(giver), detectors.fed_cards(giver, taker)
    reasons = []
    if generosity:
        given, usual_rate, deviations = generosity
        usual = (
            "They have played too little against others to compare, but that is more than a very "
            "weak honest player gives"
            if usual_rate is None
            else f"In {len(giver.elsewhere)} matches against others they gave {usual_rate:.2f}"
        )
        reasons.append(
            f"In {given.choices} choices the giver gave away {given.points:.0f} points compared "
            f"with Hard's cards, {given.rate:.2f} a choice. {usual}. The excess is "
            f"{deviations:.1f} standard deviations."
        )
    if fitting:
        reasons.append(f"{_fit(fitting, 'opponent')} They seem to know that player's cards.")
    if not reasons:
        return None
    summary = f"The giver let the taker have points in {len(giver.together)} matches."
    fed = detectors.seated_before(giver, taker) if fitting else []
    notes = [
        _gifts(sitting) + (f" {_hits(sitting.reading.with_next, 'opponent')}" * (sitting in fed))
        for sitting in giver.together
    ]
    reasons += _stakes(giver, taker)
    return _roles(giver, taker) | _evidence(summary, reasons, giver.together, notes)


def _chip_flow(giver: Conduct, taker: Conduct) -> Evidence | None:
    if not (flow := detectors.one_way_flow(giver, taker)):
        return None
    summary = "Chips went one way, from the giver to the taker."
    reason = (
        "Between honest players of their skill, so one-sided a run comes about once in "
        f"{1 / flow.chance:,.0f}."
    )
    notes = [_gifts(sitting) for sitting in giver.together]
    reasons = [*_stakes(giver, taker), reason]
    return _roles(giver, taker) | _evidence(summary, reasons, giver.together, notes)


KINDS: Final[dict[str, Callable[[Conduct, Conduct], Evidence | None]]] = {
    CARD_SHARING: _card_sharing,
    POINTS_GIVEN_AWAY: _points_given_away,
    CHIP_FLOW: _chip_flow,
}


def _evidence(
    summary: str, reasons: list[str], sittings: Sequence[Sitting], notes: Sequence[str]
) -> Evidence:
    matches = [
        {"table_id": sitting.table_id, "note": note}
        for sitting, note in zip(sittings, notes, strict=True)
    ]
    return {"summary": summary, "reasons": reasons, "matches": matches}


def _roles(giver: Conduct, taker: Conduct) -> Evidence:
    return {"giver": giver.together[0].account_id, "taker": taker.together[0].account_id}


def _fit(fitting: Fitting, whose: str) -> str:
    return (
        f"{_hits(fitting.fit, whose)} The excess is {fitting.deviations:.1f} standard deviations."
    )


def _hits(fit: Fit, whose: str) -> str:
    return (
        f"{fit.hits} of {fit.discards} free discards were of a rank that the {whose} held, where "
        f"chance gives {fit.expected:.0f}."
    )


def _gifts(sitting: Sitting) -> str:
    choices, points, greatest = sitting.reading.gifts
    result = "won" if sitting.won else "lost"
    told = f"Seat {sitting.seat} {result}, and gave away {points:.0f} points in {choices} choices."
    if not greatest or not greatest.points:
        return told
    return (
        f"{told} The most, {greatest.points:.1f}, went in hand {greatest.hand_number}, play "
        f"{greatest.play_number}: {greatest.card} where Hard plays {greatest.best_card}."
    )


def _stakes(giver: Conduct, taker: Conduct) -> Iterator[str]:
    pairs = list(zip(giver.together, taker.together, strict=True))
    lost = [one.stake for one, other in pairs if one.stake and other.won and not one.won]
    won = [one.stake for one, _ in pairs if one.stake and one.won]
    if lost or won:
        yield (
            f"The giver lost {len(lost)} stakes ({sum(lost):,} chips) to the taker's side, and won "
            f"{len(won)} ({sum(won):,} chips)."
        )
