"""ChatService: the gRPC calls for sending, reading, muting, blocking and reporting."""

from collections.abc import Awaitable, Callable
from typing import Final

from prometheus_client import Counter

from pisti_chat.messages import blocks_and_mutes, store, talking
from pisti_chat.messages.rules import line_limits
from pisti_chat.messages.store import Draft
from pisti_chat.reviews import store as reviews
from pisti_chat.sanctions import store as offences
from pisti_chat.settings import ChatSettings
from pisti_chat.tables.delivery import Delivery
from pisti_chat.tables.rules import Seating
from pisti_chat.tables.visits import CATCH_UP_SECONDS, Visit, Visits
from pisti_chat.voice.app import Hush
from pisti_contracts import chat_pb2 as pb
from pisti_moderation.verdicts import ALLOWED, Judgement, Reason, Verdict
from pisti_platform.ids import is_id, new_id
from pisti_platform.messages import enum_word
from pisti_platform.paging import Page
from pisti_platform.refusals import Conflict, Refusal, invalid_field
from pisti_platform.runtime import Runtime
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Database

# Takes a line, and whether a hand is being played.
Judge = Callable[[str, bool], Awaitable[Judgement]]

PHRASES: Final = tuple(
    filter(None, (enum_word(pb.Phrase.DESCRIPTOR, n) for n in pb.Phrase.values()))
)

JUDGED = Counter("pisti_chat_lines", "Lines that moderation judged", ["verdict", "reason"])


class ChatApi:
    def __init__(
        self,
        runtime: Runtime,
        database: Database,
        visits: Visits,
        delivery: Delivery,
        judge: Judge,
        hush: Hush,
    ) -> None:
        self._database = database
        self._visits = visits
        self._judge = judge
        self._hush = hush
        self._settings = runtime.settings(ChatSettings)
        self._delivery = delivery
        self._clock = runtime.clock
        self._random = runtime.random

    async def say(self, request: pb.SayRequest) -> pb.SayResponse:
        visit = await self._visits.begin(request.table_id, request.account_id)
        self._require_open((await visit.present()).seating)
        draft = await self._draft(request, visit)
        outcome = await self._database.write(
            talking.say,
            await visit.present(),
            draft,
            self._clock.now_ms(),
            limit_rate=self._settings.rate_limits,
        )
        if isinstance(outcome, Refusal):
            await self._hush(request.account_id)
            raise outcome
        if outcome.recipient_account_ids:
            self._delivery.send(outcome)
        return pb.SayResponse(message=outcome.message)

    async def list_messages(self, request: pb.ListMessagesRequest) -> pb.ListMessagesResponse:
        visit = await self._visits.begin(request.table_id, request.account_id)
        roster = await visit.present()
        seat = request.seat if request.HasField("seat") else None
        found = await self._database.read(
            talking.read, roster, request.after, seat, self._clock.now_ms()
        )
        await visit.present()  # The table may have answered meanwhile.
        return found

    async def mute_seat(self, request: pb.MuteSeatRequest) -> pb.MuteSeatResponse:
        roster = (await self._visits.begin(request.table_id, request.account_id)).roster()
        roster.other(request.seat)
        if request.muted:
            await self._database.write(
                blocks_and_mutes.mute, roster, request.seat, self._clock.now_ms()
            )
            await self._hush(request.account_id)
        else:
            await self._database.write(blocks_and_mutes.unmute, roster, request.seat)
        return pb.MuteSeatResponse()

    async def block_seat(self, request: pb.BlockSeatRequest) -> pb.BlockSeatResponse:
        visit = await self._visits.begin(request.table_id, request.account_id)
        other = (await visit.with_bot_names()).other(request.seat)
        if request.blocked:
            now_ms = self._clock.now_ms()
            block_id = new_id(now_ms, self._random)
            await self._database.write(
                blocks_and_mutes.block, request.account_id, other, block_id, now_ms
            )
            await self._hush(request.account_id)
        else:
            await self._database.write(blocks_and_mutes.unblock, request.account_id, other)
        return pb.BlockSeatResponse()

    async def list_blocks(self, request: pb.ListBlocksRequest) -> pb.ListBlocksResponse:
        blocks = await self._database.read(blocks_and_mutes.blocks_of, request.account_id)
        return pb.ListBlocksResponse(blocks=blocks)

    async def list_blocks_around(
        self, request: pb.ListBlocksAroundRequest
    ) -> pb.ListBlocksAroundResponse:
        if len(request.account_ids) > (most := blocks_and_mutes.MOST_ACCOUNTS_AT_ONCE):
            raise invalid_field("account_ids", f"may have at most {most} items")
        account_ids = list(filter(is_id, request.account_ids))
        blocks = await self._database.read(blocks_and_mutes.blocks_around, account_ids)
        return pb.ListBlocksAroundResponse(blocks=blocks)

    async def unblock(self, request: pb.UnblockRequest) -> pb.UnblockResponse:
        if is_id(request.block_id):
            await self._database.write(
                blocks_and_mutes.end_block, request.account_id, request.block_id
            )
        return pb.UnblockResponse()

    async def report_seat(self, request: pb.ReportSeatRequest) -> pb.ReportSeatResponse:
        roster = (await self._visits.begin(request.table_id, request.account_id)).roster()
        if request.reason not in set(Reason):
            raise invalid_field("reason", f"must be one of {', '.join(Reason)}")
        number = request.number if request.HasField("number") else None
        note = line_limits.tidy_text(request.note)
        report = reviews.Report(request.seat, Reason(request.reason), number, note)
        await self._database.write(reviews.file, roster, report, self._clock.now_ms())
        return pb.ReportSeatResponse()

    async def list_own_messages(
        self, request: pb.ListOwnMessagesRequest
    ) -> pb.ListOwnMessagesResponse:
        page = Page(request.page_token, request.page_size)
        found, token = await self._database.read(store.of_account, request.account_id, page)
        return pb.ListOwnMessagesResponse(messages=found, next_page_token=token or "")

    async def get_conduct(self, request: pb.GetConductRequest) -> pb.GetConductResponse:
        read, account_id = self._database.read, request.account_id
        return pb.GetConductResponse(
            sanctions=await read(offences.remembered, account_id, self._clock.now_ms()),
            reports=await read(reviews.filed_by, account_id),
        )

    async def get_chat_standing(
        self, request: pb.GetChatStandingRequest
    ) -> pb.GetChatStandingResponse:
        now_ms = self._clock.now_ms()
        standing = await self._database.read(offences.standing, request.account_id, now_ms)
        return pb.GetChatStandingResponse(standing=standing)

    def _require_open(self, seating: Seating) -> None:
        open_ms = to_ms(self._settings.chat_after_match_seconds)
        if (
            seating.ended_at_ms is not None
            and self._clock.now_ms() >= seating.ended_at_ms + open_ms
        ):
            raise Conflict("chat_closed", "The match is over, and its chat has closed.")

    async def _draft(self, request: pb.SayRequest, visit: Visit) -> Draft:
        # As hex, since PostgreSQL's text cannot hold every character.
        request_id = request.request_id.encode().hex() or None
        if request.HasField("text") == request.HasField("phrase"):
            raise invalid_field("text", "send either text or phrase")
        if request.HasField("phrase"):
            if request.phrase not in PHRASES:
                raise invalid_field("phrase", f"must be one of {', '.join(PHRASES)}")
            return Draft(None, request.phrase, request_id, ALLOWED)
        line = line_limits.tidy_line(request.text)
        judgement = await self._judge_at(visit, line)
        JUDGED.labels(judgement.verdict, judgement.reason or "none").inc()
        return Draft(line, None, request_id, judgement)

    async def _judge_at(self, visit: Visit, line: str) -> Judgement:
        """As if a hand were on, unless it is known that none is."""

        def hand_may_be_on() -> bool:
            return visit.roster().seating.hand_may_be_on(self._clock.now_ms())

        in_hand = await self._judge(line, True)
        if in_hand == (Verdict.BLOCK, Reason.CARD_INFO) and hand_may_be_on():
            # Nobody earns a warning for talking over a match that has just ended.
            await visit.catch_up(CATCH_UP_SECONDS)
        return in_hand if hand_may_be_on() else await self._judge(line, False)
