"""Points out plays that followed the rules, but that players often complain of."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pisti_contracts import table_pb2 as table
from pisti_contracts.cases_pb2 import VERDICT_NOTE, VERDICT_OK, Finding
from pisti_matchlog import turkish
from pisti_matchlog.findings import Wording, finding
from pisti_platform.messages import enum_word

_WHY_NOT = {
    table.RULING_JACK_ON_OTHER_RANK: (
        "a jack takes any card, but a pişti needs the same rank",
        "vale her kâğıdı alır ama pişti için aynı kâğıt gerekir",
    ),
    table.RULING_OPENING_PILE: (
        "three face-down cards lay under it, so it was not alone",
        "altında üç kapalı kâğıt vardı, yani yerde tek değildi",
    ),
    table.RULING_LAST_CARD: (
        "under these rules the hand's last card makes none",
        "bu kurallarda elin son kâğıdıyla pişti olmaz",
    ),
}
# What is counted for each seat: its topic, and how it is told.
_COUNTED = {
    "timed_out": (
        "clock",
        "ran out of time, and the computer played the card",
        "süresini doldurdu, kâğıdını bilgisayar oynadı",
    ),
    "dropped": ("seat", "lost the connection", "bağlantısını yitirdi"),
    "eased_off": (
        "seat",
        "chose at an easier level, being far ahead",
        "çok önde olduğu için daha kolay bir düzeyde oynadı",
    ),
}
_LEAVINGS = {
    "left": ("left the table", "masadan kalktı"),
    "absent": ("was away too long and lost the seat", "uzun süre dönmediği için yerini kaybetti"),
}


def ruling_text(play: table.LoggedPlay) -> Wording:
    if play.ruling == table.RULING_PISTI:
        return f"a pişti, {play.pisti} points", f"pişti, {play.pisti} puan"
    why, why_tr = _WHY_NOT[play.ruling]
    return f"no pişti, as {why}", f"pişti değil, çünkü {why_tr}"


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
        topic, story, story_tr = _COUNTED[code]
        text = (
            f"{names[seat]} {story}: {'once' if count == 1 else f'{count} times'}.",
            f"{turkish.seat_name(names[seat])} {story_tr}: {count} kez.",
        )
        yield finding(VERDICT_NOTE, topic, code, text, seat, firsts[seat, code])


def _counted_as(event: table.LogEvent) -> str | None:
    if event.play.by == "timeout":
        return "timed_out"
    if event.play.eased:
        return "eased_off"
    return "dropped" if event.kind == "dropped" else None


def _on_one(event: table.LogEvent, names: Sequence[str]) -> Finding | None:
    play, hand, place = event.play, event.hand_number, (event.seat, event.position)
    if play.ruling:
        who, (ruling, ruling_tr) = names[event.seat], ruling_text(play)
        text = (
            f"Hand {hand}, play {play.number}: {who} took {play.onto} with {play.card}: {ruling}.",
            f"{hand}. el, {play.number}. hamle: {turkish.seat_name(who)}, yerdeki {play.onto} "
            f"kâğıdını {play.card} ile aldı: {ruling_tr}.",
        )
        verdict = VERDICT_OK if play.pisti else VERDICT_NOTE
        code = str(enum_word(table.Ruling.DESCRIPTOR, play.ruling))
        return finding(verdict, "capture", code, text, *place)
    if event.kind in _LEAVINGS and hand:
        who, (leaving, leaving_tr) = names[event.seat], _LEAVINGS[event.kind]
        text = (
            f"{who} {leaving} in hand {hand}. That is a loss, whatever the bot then achieves.",
            f"{turkish.seat_name(who)} {hand}. elde {leaving_tr}. Yerine geçen bot ne yaparsa "
            "yapsın, bu bir yenilgidir.",
        )
        return finding(VERDICT_NOTE, "seat", event.kind, text, *place)
    if event.kind == "clocks_restarted":
        text = (
            "The service was interrupted, and the clock started afresh.",
            "Hizmet kesintiye uğradı ve süre baştan başladı.",
        )
        return finding(VERDICT_NOTE, "clock", event.kind, text, position=event.position)
    return None
