"""A match's log, chat, chips and disputes as one list in the order of time."""

from collections.abc import Iterator, Mapping, Sequence

from pisti_contracts import chat_pb2 as chat
from pisti_contracts import wallet_pb2 as wallet
from pisti_contracts.cases_pb2 import Case, Moment
from pisti_contracts.table_pb2 import LogEvent
from pisti_integrity.cases.rules import turkish_timeline
from pisti_integrity.cases.rules.evidence import Evidence
from pisti_integrity.cases.rules.remarks import ruling_text
from pisti_matchlog import turkish
from pisti_platform.messages import enum_word

_EVENTS = {
    "opened": "The table opens.",
    "seed_pledged": "{who} pledges a seed.",
    "pledges_shown": "The pledges are shown to all.",
    "seed_revealed": "{who} reveals the seed.",
    "hand_dealt": "Hand {hand}: {who} deals, and {top} lies face up.",
    "hand_scored": "Hand {hand} is scored: {score}.",
    "time_bank_used": "{who} gets {bank} more from the time bank.",
    "clocks_restarted": "After an interruption of ours, the clock starts afresh.",
    "dropped": "{who} loses the connection.",
    "returned": "{who} is back.",
    "left": "{who} leaves the table.",
    "absent": "{who} has been away too long, and loses the seat.",
    "ended": "The match ends: {score}.",
}


def moments(case: Case, evidence: Evidence, names: Sequence[str]) -> list[Moment]:
    by_account = {
        seat.account_id: name for seat, name in zip(case.match.seats, names, strict=False)
    }
    chips = [_chips(entry, by_account) for entry in case.ledger.entries]
    stakes = [one for one in chips if one.chips.line.kind == wallet.LINE_KIND_STAKE]
    logged = _logged(evidence.table.events if evidence.table else (), names)
    said = (_said(message, names) for message in evidence.chat or ())
    # The sort is stable, so this is the order within a millisecond.
    merged = [*stakes, *logged, *said, *chips[len(stakes) :], *_support(case, by_account)]
    return sorted(merged, key=lambda moment: moment.at_ms)


def _logged(events: Sequence[LogEvent], names: Sequence[str]) -> Iterator[Moment]:
    latest_ms, names_tr = 0, [turkish.seat_name(name) for name in names]
    for event in events:
        # A new owner's clock may be behind, and the log's own order must hold.
        latest_ms = max(latest_ms, event.at_ms)
        if event.HasField("play"):
            text = _played(event, names)
        else:
            text = _EVENTS.get(event.kind, "{kind}").format(
                kind=event.kind,
                who=names[event.seat],
                hand=event.hand_number,
                top="".join(event.pile[-1:]),
                score="–".join(map(str, event.totals)),
                bank=_seconds(event.bank_used_ms),
            )
        text_tr = turkish_timeline.logged(event, names_tr)
        yield Moment(at_ms=latest_ms, text=text, text_tr=text_tr, event=event)


def _played(event: LogEvent, names: Sequence[str]) -> str:
    play = event.play
    text = f"{event.hand_number}.{play.number} {names[event.seat]} plays {play.card}"
    text += f" on {play.onto}" if play.onto else " on the empty table"
    if play.took:
        text += f" and takes {play.took} cards"
    if play.ruling:
        text += f": {ruling_text(play)[0]}"
    if play.by == "player":
        text += f" (in person, after {_seconds(play.thought_ms)})"
    else:
        cause = "time ran out" if play.by == "timeout" else "a bot"
        text += f" ({cause}: chosen at {play.level}{', easing off' * play.eased})"
    if play.HasField("swept_to"):
        text += f". What is left goes to {names[play.swept_to]}, who took last"
    return f"{text}."


def _said(message: chat.StoredMessage, names: Sequence[str]) -> Moment:
    phrase = enum_word(chat.Phrase.DESCRIPTOR, message.phrase)
    words = f"“{message.text}”" if message.HasField("text") else f"[{phrase or 'withheld'}]"
    if reason := enum_word(chat.Reason.DESCRIPTOR, message.reason):
        words += f" ({'refused' if message.verdict == chat.VERDICT_BLOCK else 'flagged'}: {reason})"
    who = names[message.seat]
    text_tr = turkish_timeline.said(message, turkish.seat_name(who))
    return Moment(at_ms=message.at_ms, text=f"{who} says {words}", text_tr=text_tr, chat=message)


def _chips(entry: wallet.TableEntry, names: Mapping[str, str]) -> Moment:
    line = entry.line
    kind = enum_word(wallet.LineKind.DESCRIPTOR, line.kind)
    amounts = {"free": line.amount, "held": line.held_change}
    changes = ", ".join(f"{amount:+,} {name}" for name, amount in amounts.items() if amount)
    whose = names.get(entry.account, entry.account)
    text = f"Chips of {whose}, {kind}: {changes or 'no change'}."
    text_tr = turkish_timeline.chips(line, turkish.seat_name(whose))
    return Moment(at_ms=line.at_ms, text=text, text_tr=text_tr, chips=entry)


def _support(case: Case, names: Mapping[str, str]) -> Iterator[Moment]:
    for one in case.disputes:
        dispute, who = one.dispute, names.get(one.player.account_id, "")
        number = dispute.dispute_id
        yield Moment(
            at_ms=dispute.opened_at_ms,
            text=f"{who} opens dispute {number}: “{dispute.text}”",
            text_tr=f"{turkish.seat_name(who)}, {number} numaralı itirazı açtı: “{dispute.text}”",
        )
        if dispute.HasField("answer"):
            staff = one.answered_by
            yield Moment(
                at_ms=dispute.answered_at_ms,
                text=f"{staff} answers dispute {number}: “{dispute.answer}”",
                text_tr=f"{staff}, {number} numaralı itirazı yanıtladı: “{dispute.answer}”",
            )
    for refund in case.refunds:
        who = names.get(refund.account_id, "")
        unpaid, unpaid_tr = ("", "") if refund.paid else ("; not yet paid", "; henüz ödenmedi")
        yield Moment(
            at_ms=refund.at_ms,
            text=f"{refund.staff} refunds {refund.amount:,} to {who}{unpaid}.",
            text_tr=f"{refund.staff}, {turkish.seat_name(who)} için "
            f"{turkish.number(refund.amount)} çip iade etti{unpaid_tr}.",
        )
    if case.HasField("voiding"):
        voiding = case.voiding
        yield Moment(
            at_ms=voiding.at_ms,
            text=f"{voiding.staff} voids the match: “{voiding.reason}”",
            text_tr=f"{voiding.staff} maçı iptal etti: “{voiding.reason}”",
        )


def _seconds(span_ms: int) -> str:
    return f"{span_ms / 1000:.1f} s"
