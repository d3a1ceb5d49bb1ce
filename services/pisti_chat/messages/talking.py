"""Saying something and reading what was said, each as one unit of work."""

from pisti_chat.bans import store as bans
from pisti_chat.messages import blocks_and_mutes, store
from pisti_chat.messages.rules import floods
from pisti_chat.messages.rules.table_roster import TableRoster
from pisti_chat.messages.store import Draft
from pisti_chat.reviews import store as reviews
from pisti_chat.sanctions import rules as sanctions
from pisti_chat.sanctions import store as offences
from pisti_contracts import chat_pb2 as pb
from pisti_moderation.verdicts import Reason, Verdict
from pisti_platform.refusals import Invalid
from pisti_platform.storage.database import AnyRow, Transaction


def say(
    transaction: Transaction, roster: TableRoster, draft: Draft, now_ms: int, *, limit_rate: bool
) -> pb.MessageDelivered | Invalid:
    """A refused line is returned, not raised, as it and its offence must be committed."""
    offences.lock(transaction, roster.account_id)
    # Under the lock, so that no line is stored after its account has been erased.
    bans.refuse_if_barred(transaction, roster.account_id, now_ms)
    if draft.request_id and (first := store.by_request(transaction, roster, draft.request_id)):
        return _outcome(transaction, first, [], now_ms)
    offences.refuse_if_muted(transaction, roster.account_id, now_ms)
    verdict, reason = draft.judgement
    until_ms = None
    if verdict is Verdict.BLOCK:
        assert reason
        until_ms = offences.record(transaction, roster.account_id, reason, now_ms).until_ms
    else:
        since_ms = now_ms - floods.REPEATS_WINDOW_MS
        earlier = store.said_since(transaction, roster.account_id, since_ms)
        said = floods.Said(draft.text or draft.phrase or "", now_ms)
        floods.refuse_flood(earlier, said, limit_rate=limit_rate)
    message = store.add(transaction, roster, draft, until_ms, now_ms)
    if verdict is Verdict.FLAG:
        reviews.flag(transaction, message)
    return _outcome(transaction, message, blocks_and_mutes.audience(transaction, roster), now_ms)


def read(
    transaction: Transaction, roster: TableRoster, after: int, only_seat: int | None, now_ms: int
) -> pb.ListMessagesResponse:
    muted = blocks_and_mutes.muted_seats(transaction, roster)
    blocked = blocks_and_mutes.blocked_seats(transaction, roster)
    hidden = muted + blocked
    if only_seat is not None:
        hidden = [seat for seat in range(len(roster.occupants)) if seat != only_seat]
    found, more = store.delivered_after(transaction, roster.table_id, after, hidden)
    return pb.ListMessagesResponse(
        messages=found,
        more=more,
        muted_seats=muted,
        blocked_seats=blocked,
        silence=offences.silence(transaction, roster.account_id, now_ms),
    )


def _outcome(
    transaction: Transaction, message: AnyRow, audience: list[str], now_ms: int
) -> pb.MessageDelivered | Invalid:
    if message.verdict == Verdict.BLOCK:
        sanction = sanctions.Sanction(Reason(message.reason), message.until_ms)
        standing = offences.standing(transaction, message.account_id, now_ms)
        return sanctions.blocked(sanction, standing, now_ms)
    return pb.MessageDelivered(
        table_id=message.table_id, recipient_account_ids=audience, message=store.shown(message)
    )
