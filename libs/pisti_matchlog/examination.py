"""A stored log as staff may read it. Seeds, decks and raw rows come only once the match is over."""

from collections.abc import Iterator, Sequence

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_matchlog.checks import step_fault, steps_that_fold
from pisti_matchlog.entries import Entry, chain_of, to_stored
from pisti_matchlog.record import record_json
from pisti_matchlog.state import Step
from pisti_platform.messages import enum_word
from pisti_rules.cards import RANK
from pisti_rules.deal import commitment
from pisti_rules.hand import Hand, takes
from pisti_rules.views import face_up_pile


def is_over(entries: Sequence[Entry], *, has_ended: bool) -> bool:
    """Either sign will do, so that a damaged log can still be handed over as evidence."""
    return has_ended or any(entry.name == "ended" for entry in entries)


def examine(
    entries: Sequence[Entry], *, has_ended: bool = False
) -> tuple[pb.ExamineLogResponse, list[Step]]:
    """The report, and the steps as far as they can be followed."""
    steps = steps_that_fold(entries)
    report = pb.ExamineLogResponse(events=_events(steps), faults=_faults(entries, steps))
    if steps:
        report.spec.CopyFrom(steps[0].after.spec)
        report.commitment = commitment(steps[0].after.opened.server_seed)
    if is_over(entries, has_ended=has_ended):
        report.log_hash = chain_of(entries[:-1]).hex()
        report.entries.extend(to_stored(entries))
        if len(steps) == len(entries) and (outcome := steps[-1].after.outcome):
            report.outcome.CopyFrom(outcome)
            if not outcome.void_reason and _has_scored(steps):
                report.record_json = record_json(entries)
    return report, steps


def _has_scored(steps: Sequence[Step]) -> bool:
    return any(isinstance(step.event, ev.HandScored) and step.after.match for step in steps)


def _faults(entries: Sequence[Entry], steps: Sequence[Step]) -> Iterator[str]:
    for expected, entry in enumerate(entries, 1):
        if entry.position != expected:
            yield f"entry {expected} is missing"
            break
    for step in steps:
        if fault := step_fault(step):
            yield f"entry {step.entry.position}: {fault}"
    if len(steps) < len(entries):
        yield f"entry {entries[len(steps)].position} cannot be read, or breaks the rules"


def _events(steps: Sequence[Step]) -> Iterator[pb.LogEvent]:
    turn_began_ms = 0
    for step in steps:
        yield _event(step, turn_began_ms)
        if isinstance(step.event, ev.HandDealt | ev.CardPlayed):
            turn_began_ms = step.entry.at_ms


def _event(step: Step, turn_began_ms: int) -> pb.LogEvent:
    entry, event, table = step.entry, step.event, step.after
    shown = pb.LogEvent(
        position=entry.position,
        at_ms=entry.at_ms,
        kind=entry.name,
        seat=getattr(event, "seat", None),
        deadline_ms=table.deadline_ms or None,
        totals=table.totals,
    )
    if table.match:
        shown.hand_number = table.match.hand_number
        shown.pile.extend(face_up_pile(table.match.hand))
        shown.pile_face_down = len(table.match.hand.pile) - len(shown.pile)
    match event:
        case ev.CardPlayed():
            shown.play.CopyFrom(_play(step, event, turn_began_ms))
        case ev.HandDealt():
            shown.seat = event.dealer
        case ev.TimeBankUsed():
            shown.bank_used_ms = event.used_ms
        case ev.PresenceChanged():
            shown.kind = "dropped" if event.away else "returned"
        case ev.SeatLeft():
            shown.kind = "absent" if event.absent else "left"
    return shown


def _play(step: Step, event: ev.CardPlayed, turn_began_ms: int) -> pb.LoggedPlay:
    assert step.before and step.before.match and step.after.match
    before, after = step.before.match.hand, step.after.match.hand
    top = before.pile[-1] if before.pile else None
    took = takes(after.plays[-1], top)
    is_known = event.by in ev.PlayedBy.values()
    return pb.LoggedPlay(
        number=len(after.plays),
        card=after.plays[-1],
        by=(is_known and enum_word(ev.PlayedBy.DESCRIPTOR, event.by)) or "",
        level=event.level or None,
        eased=event.eased,
        thought_ms=_span_ms(turn_began_ms, step.entry.at_ms),
        clock_left_ms=_span_ms(step.entry.at_ms, step.before.deadline_ms),
        onto=top,
        took=len(before.pile) + 1 if took else 0,
        pisti=after.pistis[-1].points if len(after.pistis) > len(before.pistis) else 0,
        ruling=_ruling(before, after) if took else pb.RULING_UNSPECIFIED,
        swept_to=None if took or after.pile else after.last_taker,
    )


def _span_ms(start_ms: int, end_ms: int) -> int:
    """Within a 64-bit field, whatever an edited row says."""
    return min(max(end_ms - start_ms, 0), 2**63 - 1)


def _ruling(before: Hand, after: Hand) -> pb.Ruling.ValueType:
    if len(face_up_pile(before)) != 1:
        return pb.RULING_UNSPECIFIED
    if len(after.pistis) > len(before.pistis):
        return pb.RULING_PISTI
    if len(before.pile) > 1:
        return pb.RULING_OPENING_PILE
    if RANK[after.plays[-1]] != RANK[before.pile[-1]]:
        return pb.RULING_JACK_ON_OTHER_RANK
    return pb.RULING_LAST_CARD
