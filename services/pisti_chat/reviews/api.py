"""ChatReviewService: the gRPC calls with which moderators review chat."""

from pisti_chat.messages import store as messages
from pisti_chat.reviews import chat_record, store
from pisti_chat.sanctions import store as offences
from pisti_chat.tables import store as tables
from pisti_chat.tables.visits import CATCH_UP_SECONDS
from pisti_chat.voice.app import Hush
from pisti_contracts import chat_review_pb2 as pb
from pisti_contracts.chat_pb2 import VERDICT_BLOCK
from pisti_contracts.table_pb2 import GetSeatingRequest
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.ids import is_id
from pisti_platform.messages import enum_word
from pisti_platform.paging import Page
from pisti_platform.refusals import Conflict, Unavailable, invalid_field
from pisti_platform.storage.database import Database
from pisti_table_link.interface import Tables


class ReviewApi:
    def __init__(self, database: Database, tables: Tables, clock: Clock, hush: Hush) -> None:
        self._database = database
        self._tables = tables
        self._clock = clock
        self._hush = hush

    async def list_reviews(self, request: pb.ListReviewsRequest) -> pb.ListReviewsResponse:
        page = Page(request.page_token, request.page_size)
        return await self._database.read(store.listed, page, decided=request.decided)

    async def list_account_reviews(
        self, request: pb.ListAccountReviewsRequest
    ) -> pb.ListAccountReviewsResponse:
        page = Page(request.page_token, request.page_size)
        return await self._database.read(store.about, request.account_id, page)

    async def get_chat_record(self, request: pb.GetChatRecordRequest) -> pb.GetChatRecordResponse:
        record = await self._database.read(chat_record.of, request.account_id, self._clock.now_ms())
        return pb.GetChatRecordResponse(record=record)

    async def decide_review(self, request: pb.DecideReviewRequest) -> pb.DecideReviewResponse:
        if request.decision not in (pb.DECISION_UPHELD, pb.DECISION_DISMISSED):
            raise invalid_field("decision", "must be upheld or dismissed")
        if not request.staff_id:
            raise invalid_field("staff_id", "must say who decided")
        decision = str(enum_word(pb.Decision.DESCRIPTOR, request.decision))
        decided = await self._database.write(
            store.decide, request.review_id, decision, request.staff_id, self._clock.now_ms()
        )
        if decided.HasField("silence"):
            await self._hush(decided.account_id)
        return decided

    async def list_table_messages(
        self, request: pb.ListTableMessagesRequest
    ) -> pb.ListTableMessagesResponse:
        is_over = await self._is_known_to_be_over(request.table_id)
        page = Page(request.page_token, request.page_size)
        found, token = await self._database.read(messages.of_table, request.table_id, page)
        for message in found:
            if message.verdict == VERDICT_BLOCK and not is_over:
                message.ClearField("text")
        return pb.ListTableMessagesResponse(messages=found, next_page_token=token or "")

    async def pardon(self, request: pb.PardonRequest) -> pb.PardonResponse:
        await self._database.write(offences.pardon, request.account_id, self._clock.now_ms())
        return pb.PardonResponse()

    async def _is_known_to_be_over(self, table_id: str) -> bool:
        heard = await self._database.read(tables.find, table_id) if is_id(table_id) else None
        if heard and heard.is_over:
            return True
        try:
            with deadlines.at_most(CATCH_UP_SECONDS):
                seating = await self._tables.get_seating(GetSeatingRequest(table_id=table_id))
        except (Conflict, Unavailable):  # Its log is damaged, or the table service is down.
            return False
        return seating.HasField("outcome")
