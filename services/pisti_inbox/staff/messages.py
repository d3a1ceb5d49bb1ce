"""The SQL of messages to one player. The notice is the only place that holds the text."""

from typing import Final

from sqlalchemy import select

from pisti_contracts import inbox_pb2
from pisti_contracts import staff_messages_pb2 as pb
from pisti_inbox.notices import store, telling
from pisti_inbox.notices.rules.changes import Notice, Tell, notice_id
from pisti_inbox.schema import notices
from pisti_inbox.settings import STAFF_PAGING
from pisti_inbox.staff import rules
from pisti_platform.free_text import read_text
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction

_KIND: Final = "staff_message"


def send(
    transaction: Transaction, now_ms: int, request: pb.SendStaffMessageRequest, places: int
) -> inbox_pb2.Notice:
    rules.check_key(request.key)
    text = read_text(request.text, "text", rules.MAX_MESSAGE_LENGTH)
    account_id, about = request.account_id, f"{_KIND} {request.key}"
    store.lock(transaction, [account_id])
    stored = select(notices).filter_by(notice_id=notice_id(account_id, about))
    if (row := transaction.execute(stored).first()) is None:
        tell = Tell(account_id, Notice(_KIND, now_ms, text=text), about)
        telling.apply(transaction, [tell], places)
        row = transaction.execute(stored).first()
    if row is None:  # It has just been deleted.
        raise NotFound("account_not_found", "There is no account with that id.")
    if row.text != text:
        raise rules.key_reused("message")
    return store.shown(row)


def page(
    transaction: Transaction, request: pb.ListStaffMessagesRequest
) -> pb.ListStaffMessagesResponse:
    query = select(notices).filter_by(account_id=request.account_id, kind=_KIND)
    rows, cursor = STAFF_PAGING.read_page(transaction, query, notices.c.seq, request)
    return pb.ListStaffMessagesResponse(messages=map(store.shown, rows), next=cursor)
