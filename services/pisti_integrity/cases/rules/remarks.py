"""Points out plays that followed the rules, but that players often complain of."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pisti_contracts import table_pb2 as table
from pisti_contracts.cases_pb2 import VERDICT_NOTE, VERDICT_OK, Finding
from pisti_matchlog.findings import finding
from pisti_platform.messages import enum_word

_WHY_NOT = {
    table.RULING_JACK_ON_OTHER_RANK: "a jack takes any card, but a pişti needs the same rank",
    table.RULING_OPENING_PILE: "three face-down cards lay under it, so it was not alone",
    table.RULING_LAST_CARD: "under these rules the hand's last card makes none",
}
# What is counted for each seat: its topic, and how it is told.
_COUNTED = {
    "timed_out": ("clock", "ran out of time, and the computer played the card"),
    "dropped": ("seat", "lost the connection"),
    "eased_off": ("seat", "chose at an easier level, being far ahead"),
}
_LEAVINGS = {"left": "left the table", "absent": "was away too long and lost the seat"}


def ruling_text(play: table.LoggedPlay) -> str:
    if play.ruling == table.RULING_PISTI:
        return f"a pişti, {play.pisti} points"
    return f"no pişti, as {_WHY_NOT[play.ruling]}"


def on_events(events: Sequence[table.LogEvent], names: Sequence[str]) -> Iterator[Finding]:
    counts: Counter[tuple[int, str]] = Counter()
    firsts: dict[tuple[int, str], int] = {}
    for event in events:
        if remark := _on_one(event, names):
            yield remark
        if code := _counted_as(event):
            counts[event.seat, code] += 1
            firsts.setdefault((event.seat, code), event.position)
    for (seat, code), count in sorted(counts.items()):
        topic, story = _COUNTED[code]
        text = f"{names[seat]} {story}: {'once' if count == 1 else f'{count} times'}."
        yield finding(VERDICT_NOTE, topic, code, text, seat, firsts[seat, code])


def _counted_as(event: table.LogEvent) -> str | None:
    if event.play.by == "timeout":
        return "timed_out"
    if event.play.eased:
        return "eased_off"
    return "dropped" if event.kind == "dropped" else None


def _on_one(event: table.LogEvent, names: Sequence[str]) -> Finding | None:
    play, place = event.play, (event.seat, event.position)
    if play.ruling:
        text = (
            f"Hand {event.hand_number}, play {play.number}: {names[event.seat]} took "
            f"{play.onto} with {play.card}: {ruling_text(play)}."
        )
        verdict = VERDICT_OK if play.pisti else VERDICT_NOTE
        code = str(enum_word(table.Ruling.DESCRIPTOR, play.ruling))
        return finding(verdict, "capture", code, text, *place)
    if event.kind in _LEAVINGS and event.hand_number:
        text = (
            f"{names[event.seat]} {_LEAVINGS[event.kind]} in hand {event.hand_number}. "
            "That is a loss, whatever the bot then achieves."
        )
        return finding(VERDICT_NOTE, "seat", event.kind, text, *place)
    if event.kind == "clocks_restarted":
        text = "The service was interrupted, and the clock started afresh."
        return finding(VERDICT_NOTE, "clock", event.kind, text, position=event.position)
    return None
