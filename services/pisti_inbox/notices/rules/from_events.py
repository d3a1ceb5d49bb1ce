"""Which event makes which notice. docs/inbox.md has the same as a table."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from google.protobuf.message import Message

from pisti_contracts import table_pb2 as tb
from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.challenges_pb2 import ChallengeChanged
from pisti_contracts.chat_pb2 import PlayerSanctioned, ReportUpheld
from pisti_contracts.disputes_pb2 import DisputeAnswered
from pisti_contracts.friends_pb2 import FriendsChanged
from pisti_contracts.league_pb2 import WeekPlaced
from pisti_contracts.matchmaking_pb2 import InvitationEnded, InvitationSent, WhereaboutsChanged
from pisti_contracts.membership_pb2 import VipChanged, VipRanOut
from pisti_contracts.names_pb2 import AccountRenamed
from pisti_contracts.recovery_pb2 import RecoveryChanged
from pisti_contracts.support_pb2 import SupportAnswered
from pisti_contracts.tournaments_pb2 import TournamentCalled, TournamentEntryChanged
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import (
    POSTING_KIND_GRANT,
    POSTING_KIND_PRIZE,
    POSTING_KIND_REVERSAL,
    LedgerPosted,
)
from pisti_inbox.notices.rules.changes import Change, EndCall, Mark, Notice, Settle, Tell
from pisti_platform.ids import is_id
from pisti_platform.messages import enum_word

Changes = Iterator[Change]
# A tournament's news of what lies ahead, which would mislead whoever read it afterwards.
_UNTIL_A_CALL: Final = ("bye", "starts_soon")
_UNTIL_THE_END: Final = (*_UNTIL_A_CALL, "paused", "postponed", "round_postponed")


def changes_of(event: Any, history_before_ms: int) -> list[Change]:
    """History makes none, and nor does an event with no date."""
    at_ms = event.outcome.ended_at_ms if isinstance(event, tb.TableClosed) else event.at_ms
    return list(RULES[type(event)](event)) if at_ms >= history_before_ms else []


def _seat_vacated(event: tb.SeatVacated) -> Changes:
    spec, account_id = event.spec, event.account_id
    seat = [one.account_id for one in spec.seats].index(account_id)
    notice = _at_table("seat_lost", spec, event.at_ms, event.reason)
    yield Mark(_vacated(spec.table_id, seat), event.at_ms)
    yield Tell(account_id, notice._replace(read=event.reason == "left"), f"seat {spec.table_id}")
    if spec.mode == tb.MODE_TOURNAMENT:
        yield EndCall(account_id, spec.table_id)


def _table_closed(event: tb.TableClosed) -> Changes:
    spec, outcome = event.spec, event.outcome
    table_id, at_ms = spec.table_id, outcome.ended_at_ms
    if spec.mode == tb.MODE_TOURNAMENT:
        yield Mark(_closed(table_id), at_ms)
        yield from (EndCall(account_id, table_id) for account_id in _people(spec))
    why_void = enum_word(tb.VoidReason.DESCRIPTOR, outcome.void_reason)
    for number, (seat, result) in enumerate(zip(spec.seats, outcome.seats, strict=False)):
        if not seat.account_id or outcome.void_reason == tb.VOID_REASON_PRACTICE_ENDED:
            continue
        if why_void and (result.no_show or not result.left):
            notice = _at_table("table_void", spec, at_ms, "missed" if result.no_show else why_void)
            yield Tell(seat.account_id, notice, f"void {table_id}")
        elif result.left and not why_void:
            # An older table service does not say why.
            notice, mark = _at_table("seat_lost", spec, at_ms), _vacated(table_id, number)
            yield Tell(seat.account_id, notice, f"seat {table_id}", unless_marked=mark)


def _match_voided(event: MatchVoided) -> Changes:
    notice = _at_table("match_voided", event.spec, event.at_ms)
    for account_id in _people(event.spec):
        yield Tell(account_id, notice, f"voided {event.spec.table_id}")


def _whereabouts_changed(event: WhereaboutsChanged) -> Changes:
    if kind := {"queue": "ticket_dropped", "room": "room_lost"}.get(event.lost):
        yield Tell(event.account_id, Notice(kind, event.at_ms, reason=event.reason or None))


def _invitation_sent(event: InvitationSent) -> Changes:
    notice = Notice("invitation", event.at_ms, other_id=event.sender_id, room_code=event.code)
    yield Tell(event.recipient_id, notice, _invitation(event), insists=True)


def _invitation_ended(event: InvitationEnded) -> Changes:
    code, recipient_id = event.code, event.recipient_id
    yield Settle(recipient_id, _invitation(event))
    if event.reason == "dismissed":
        notice = Notice("invitation_declined", event.at_ms, other_id=recipient_id, room_code=code)
        yield Tell(event.sender_id, notice, f"declined {code} {recipient_id}", insists=True)


def _challenge_changed(event: ChallengeChanged) -> Changes:
    account_id, status, other_id = event.account_id, event.status, event.other_id or None
    if event.is_sender:
        if status in ("declined", "expired", "maintenance"):
            notice = Notice("challenge_ended", event.at_ms, other_id=other_id, reason=status)
            yield Tell(account_id, notice, f"challenge ended {status} {other_id}", insists=True)
    elif status in ("waiting", "expired"):
        reason = "missed" if status == "expired" else None
        notice = Notice(
            "challenge", event.at_ms, other_id=other_id, reason=reason, until_ms=event.until_ms
        )
        yield Tell(account_id, notice, f"challenge {other_id}", insists=True)
    else:
        yield Settle(account_id, f"challenge {other_id}")


def _friends_changed(event: FriendsChanged) -> Changes:
    if kind := {"request": "friend_request", "accepted": "friend_accepted"}.get(event.change):
        notice = Notice(kind, event.at_ms, other_id=event.other_id)
        yield Tell(event.account_id, notice, f"{kind} {event.other_id}", insists=True)
    elif event.change == "request_gone":
        yield Settle(event.account_id, f"friend_request {event.other_id}")


def _tournament_called(event: TournamentCalled) -> Changes:
    about = f"call {event.tournament_id} {event.key}"
    if event.over:
        yield Settle(event.account_id, about)
        return
    notice = Notice(
        "tournament_call",
        event.at_ms,
        tournament_id=event.tournament_id,
        table_id=event.table_id or None,
        starts_at_ms=event.starts_at_ms,
        until_ms=event.until_ms,
    )
    closed = _closed(event.table_id) if event.table_id else None
    yield from (Settle(event.account_id, _news(event, news)) for news in _UNTIL_A_CALL)
    yield Tell(event.account_id, notice, about, read_if_marked=closed)


def _entry_changed(event: TournamentEntryChanged) -> Changes:
    if event.invitation_ended:
        yield Settle(event.account_id, _news(event, "invited"))
    if event.news in ("finished", "cancelled"):
        yield from (Settle(event.account_id, _news(event, news)) for news in _UNTIL_THE_END)
    if event.news:
        notice = Notice(
            "tournament_news",
            event.at_ms,
            other_id=event.partner_id or event.host_id or None,
            reason=event.news,
            tournament_id=event.tournament_id,
            starts_at_ms=event.starts_at_ms or None,
            place=event.place or None,
        )
        yield Tell(event.account_id, notice, _news(event, event.news), insists=True)


def _week_placed(event: WeekPlaced) -> Changes:
    notice = Notice(
        "week_closed", event.at_ms, reason=event.movement, place=event.place, tier=event.tier
    )
    yield Tell(event.account_id, notice)


def _ledger_posted(event: LedgerPosted) -> Changes:
    at_ms, reference = event.at_ms, event.reference
    if event.kind == POSTING_KIND_GRANT:
        notice = Notice("refund" if reference else "grant", at_ms, table_id=reference or None)
    elif event.kind == POSTING_KIND_REVERSAL:
        notice = Notice("grant_reversed", at_ms)
    elif event.kind != POSTING_KIND_PRIZE:
        return
    elif is_id(reference):
        notice = Notice("prize", at_ms, reason="tournament", tournament_id=reference)
    else:
        notice = Notice("prize", at_ms, reason="league")
    for entry in event.entries:
        if is_id(entry.account):
            yield Tell(entry.account, notice._replace(amount=abs(entry.amount)), event.posting_id)


def _vip_changed(event: VipChanged | VipRanOut) -> Changes:
    if isinstance(event, VipChanged) and event.until_ms > event.at_ms:
        notice = Notice("vip", event.at_ms, reason="given", until_ms=event.until_ms)
    else:
        notice = Notice("vip", event.at_ms, reason="ended")
    yield Tell(event.account_id, notice)


def _sanctioned(event: PlayerSanctioned | BanBegan) -> Changes:
    until_ms = event.until_ms or None
    notice = Notice("sanction", event.at_ms, reason="ban", until_ms=until_ms)
    if isinstance(event, PlayerSanctioned):
        reason = "mute" if until_ms else "warning"
        notice = notice._replace(reason=reason, offence=event.reason or None)
    yield Tell(event.account_id, notice)


def _ban_ended(event: BanEnded) -> Changes:
    yield Tell(event.account_id, Notice("ban_ended", event.at_ms))


def _recovery_changed(event: RecoveryChanged) -> Changes:
    """What the player asked for is no news. It is a record, in case somebody else did it."""
    is_news = event.change in ("staff_link_made", "email_dropped", "provider_dropped")
    notice = Notice("recovery", event.at_ms, read=not is_news, reason=event.change)
    about = f"recovery {event.change}"
    yield Tell(event.account_id, notice, about, insists=True)
    if event.change == "staff_link_withdrawn" or event.change.endswith("_used"):
        yield Settle(event.account_id, "recovery staff_link_made")


def _renamed(event: AccountRenamed) -> Changes:
    if event.by_staff:
        notice = Notice("renamed", event.at_ms, other_id=event.account_id)
        yield Tell(event.account_id, notice, "renamed", insists=True)


def _report_upheld(event: ReportUpheld) -> Changes:
    yield Tell(event.account_id, Notice("report_upheld", event.at_ms))


def _dispute_answered(event: DisputeAnswered) -> Changes:
    notice = Notice("dispute_answered", event.at_ms, table_id=event.table_id)
    yield Tell(event.account_id, notice, f"dispute {event.dispute_id}", insists=True)


def _support_answered(event: SupportAnswered) -> Changes:
    notice = Notice("support_answered", event.at_ms)
    yield Tell(event.account_id, notice, f"support {event.request_id}", insists=True)


def _at_table(kind: str, spec: tb.TableSpec, at_ms: int, reason: str | None = None) -> Notice:
    mode, stake = enum_word(tb.Mode.DESCRIPTOR, spec.mode), spec.stake or None
    return Notice(kind, at_ms, reason=reason, table_id=spec.table_id, mode=mode, amount=stake)


def _people(spec: tb.TableSpec) -> list[str]:
    return [seat.account_id for seat in spec.seats if seat.account_id]


def _invitation(event: InvitationSent | InvitationEnded) -> str:
    return f"invitation {event.code} {event.sender_id}"


def _news(event: TournamentCalled | TournamentEntryChanged, news: str) -> str:
    return f"news {event.tournament_id} {news}"


def _vacated(table_id: str, seat: int) -> str:
    return f"vacated {table_id} {seat}"


def _closed(table_id: str) -> str:
    return f"closed {table_id}"


RULES: Final[dict[type[Message], Callable[[Any], Changes]]] = {
    tb.SeatVacated: _seat_vacated,
    tb.TableClosed: _table_closed,
    MatchVoided: _match_voided,
    WhereaboutsChanged: _whereabouts_changed,
    InvitationSent: _invitation_sent,
    InvitationEnded: _invitation_ended,
    ChallengeChanged: _challenge_changed,
    FriendsChanged: _friends_changed,
    TournamentCalled: _tournament_called,
    TournamentEntryChanged: _entry_changed,
    WeekPlaced: _week_placed,
    LedgerPosted: _ledger_posted,
    VipChanged: _vip_changed,
    VipRanOut: _vip_changed,
    PlayerSanctioned: _sanctioned,
    BanBegan: _sanctioned,
    BanEnded: _ban_ended,
    RecoveryChanged: _recovery_changed,
    AccountRenamed: _renamed,
    ReportUpheld: _report_upheld,
    DisputeAnswered: _dispute_answered,
    SupportAnswered: _support_answered,
}
# An inbox of the last release skips these, so a consumer of their own reads them.
NEWER_EVENTS: Final[tuple[type[Message], ...]] = (
    AccountRenamed,
    ChallengeChanged,
    RecoveryChanged,
    SupportAnswered,
)
