"""Talk at a table: messages, mutes, blocks and reports."""

import re
from contextlib import suppress
from typing import Final

from pydantic import BaseModel, Field

from pisti_contracts import chat_pb2 as pb
from pisti_contracts.friends_pb2 import DismissFriendRequest, ListFriendsRequest
from pisti_contracts.interfaces import ChatService, FriendsService
from pisti_contracts.signals import CHAT_MESSAGES
from pisti_gateway.backend import Backend
from pisti_gateway.http import answers
from pisti_gateway.http.bodies import Body, Count, Query
from pisti_gateway.http.choices import ChatReason, Phrase
from pisti_gateway.http.in_time import in_time
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.matchmaking import decline_rematch
from pisti_platform import deadlines
from pisti_platform.bus.interface import Bus
from pisti_platform.messages import message_json
from pisti_platform.refusals import Forbidden, NotFound, Refusal, invalid_field

_PAST_EVERY_NUMBER: Final = 2**31 - 1
_AFTER_BLOCK_SECONDS: Final = 1


class Line(Body):
    """One of text and phrase."""

    text: str | None = Field(None, examples=["Eline sağlık"])
    phrase: Phrase | None = None
    request_id: str | None = Field(None, max_length=64)


class Since(Query):
    after: Count = Field(0, description="The last number received, to get the rest.")
    seat: Count | None = Field(
        None, description="Only this seat's messages, even if it is muted or blocked."
    )


class Report(Body):
    seat: Count
    reason: ChatReason = "other"
    number: Count | None = Field(None, description="The message that the report is about.")
    note: str = ""


class Block(BaseModel):
    block_id: str
    name: str | None
    at_ms: int


class Blocks(BaseModel):
    blocks: list[Block]


async def require_seat(call: Call) -> None:
    """Asks chat, so that the table service is not needed. A player who has left passes."""
    request = pb.ListMessagesRequest(
        table_id=call.path("id"), account_id=call.account_id, after=_PAST_EVERY_NUMBER
    )
    with suppress(Forbidden):
        await _chat(call).list_messages(request)


at_table = Routes("Chat", admit=require_seat)
anywhere = Routes("Chat")


@at_table.add("POST /v1/tables/{id}/chat")
async def say(call: Call, body: Line) -> pb.ChatMessage:
    """Say a line or a quick phrase to the table. Moderation refuses with 422.

    Send `text` or `phrase`. The answer comes once the message is on disk, and a repeated
    `request_id` says nothing again. A line has up to 300 characters, and no line break, control
    character or direction override. A flood is more than 8 messages in 10 s, or the same words more
    than 3 times in 30 s.

    Refusals: 403 `left_table`; 409 `chat_closed`; 422 `message_empty`, `message_too_long`,
    `control_characters`, `message_blocked`, `chat_muted`, `chat_flood`.
    """
    request = pb.SayRequest(table_id=call.path("id"), account_id=call.account_id, **dict(body))
    return (await _chat(call).say(request)).message


@at_table.add("GET /v1/tables/{id}/chat")
async def list_messages(call: Call, query: Since) -> pb.ListMessagesResponse:
    """The table's messages, less those of players whom the caller muted or blocked.

    It gives up to 200 messages whose numbers are above `after`.

    Refusals: 403 `left_table`.
    """
    request = pb.ListMessagesRequest(
        table_id=call.path("id"), account_id=call.account_id, **dict(query)
    )
    return await _chat(call).list_messages(request)


@at_table.add("PUT /v1/tables/{id}/mutes/{seat}")
async def mute_seat(call: Call) -> None:
    """Hide a seat's messages at this table."""
    await _set_muted(call, muted=True)


@at_table.add("DELETE /v1/tables/{id}/mutes/{seat}")
async def unmute_seat(call: Call) -> None:
    """Show a seat's messages again."""
    await _set_muted(call, muted=False)


@at_table.add("PUT /v1/tables/{id}/blocks/{seat}")
async def block_seat(call: Call) -> None:
    """Hide the messages of this seat's player at every table.

    An account may have 500 blocks.

    Refusals: 409 `too_many_blocks`.
    """
    await _set_blocked(call, blocked=True)
    # Accounts hears only of blocked people, so a request that stayed would betray a bot.
    with suppress(Refusal), deadlines.at_most(_AFTER_BLOCK_SECONDS):
        await _withdraw_requests_to_the_blocked(call)
    # So would a rematch that stayed on the blocker's screen.
    with suppress(Refusal), deadlines.at_most(_AFTER_BLOCK_SECONDS):
        await in_time(decline_rematch(call))


@at_table.add("DELETE /v1/tables/{id}/blocks/{seat}")
async def unblock_seat(call: Call) -> None:
    """End the block on this seat's player."""
    await _set_blocked(call, blocked=False)


@at_table.add("POST /v1/tables/{id}/reports")
async def report_seat(call: Call, body: Report) -> None:
    """Report a seat, or one of its messages, to the staff.

    The same report again adds nothing.

    Refusals: 404 `message_not_found`.
    """
    request = pb.ReportSeatRequest(
        table_id=call.path("id"), account_id=call.account_id, **dict(body)
    )
    await _chat(call).report_seat(request)


@anywhere.add("GET /v1/blocks")
async def list_blocks(call: Call) -> Blocks:
    """The players whom the caller has blocked, newest first."""
    request = pb.ListBlocksRequest(account_id=call.account_id)
    blocks = (await _chat(call).list_blocks(request)).blocks
    names = await call.backend.names.of([block.blocked_account_id for block in blocks])
    return Blocks(
        blocks=[
            Block(block_id=block.block_id, name=name or block.bot_name or None, at_ms=block.at_ms)
            for block, name in zip(blocks, names, strict=True)
        ]
    )


@anywhere.add("DELETE /v1/blocks/{block_id}")
async def end_block(call: Call) -> None:
    """End a block."""
    request = pb.UnblockRequest(account_id=call.account_id, block_id=call.path("block_id"))
    await _chat(call).unblock(request)


@anywhere.add("GET /v1/me/conduct")
async def get_conduct(call: Call) -> pb.GetConductResponse:
    """The caller's warnings and mutes of the last seven days, and the reports that they made."""
    return await _chat(call).get_conduct(pb.GetConductRequest(account_id=call.account_id))


@anywhere.add("GET /v1/me/chat")
async def get_chat_standing(call: Call) -> pb.ChatStanding:
    """Whether the caller is muted, their warnings, and what the next offence would cost."""
    request = pb.GetChatStandingRequest(account_id=call.account_id)
    return (await _chat(call).get_chat_standing(request)).standing


routes = [*at_table, *anywhere]


def subscribe(bus: Bus, backend: Backend) -> None:
    def pass_on(delivered: pb.MessageDelivered) -> None:
        frame = answers.encode({"type": "chat"} | message_json(delivered.message))
        for account_id in delivered.recipient_account_ids:
            backend.sockets.send_to(account_id, delivered.table_id, frame)

    bus.listen_at_mailbox(CHAT_MESSAGES, pb.MessageDelivered, pass_on)


def _chat(call: Call) -> ChatService:
    return call.backend.client(ChatService)


async def _set_muted(call: Call, *, muted: bool) -> None:
    request = pb.MuteSeatRequest(
        table_id=call.path("id"), account_id=call.account_id, seat=await _seat(call), muted=muted
    )
    await _chat(call).mute_seat(request)


async def _set_blocked(call: Call, *, blocked: bool) -> None:
    seat = await _seat(call)
    request = pb.BlockSeatRequest(
        table_id=call.path("id"), account_id=call.account_id, seat=seat, blocked=blocked
    )
    await _chat(call).block_seat(request)


async def _withdraw_requests_to_the_blocked(call: Call) -> None:
    """Those from before the block. A later one waits unseen."""
    friends, me = call.backend.client(FriendsService), call.account_id
    if sent := (await friends.list_friends(ListFriendsRequest(account_id=me))).outgoing:
        blocked_at_ms = {block.name: block.at_ms for block in (await list_blocks(call)).blocks}
        for one in sent:
            if one.at_ms <= blocked_at_ms.get(one.name, 0):
                with suppress(NotFound):
                    await friends.dismiss_friend(
                        DismissFriendRequest(account_id=me, request_id=one.request_id)
                    )


async def _seat(call: Call) -> int:
    if not re.fullmatch("[0-9]", seat := call.path("seat")):
        await require_seat(call)
        raise invalid_field("seat", "must be a seat's number")
    return int(seat)
