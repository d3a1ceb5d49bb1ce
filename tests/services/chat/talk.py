"""What players and staff do in the chat service's tests."""

import secrets

from pisti_contracts import chat_review_pb2 as review
from pisti_contracts.account_admin_pb2 import BanAccountRequest, LiftBanRequest
from pisti_contracts.interfaces import AccountAdminService, ChatReviewService
from pisti_platform.inspection import Inspection

ABUSE = "siktir git"
CARD_INFO = "bende vale var"
SPAM = "www.cip.example"
# Delivered, and queued for review.
DOUBTFUL = "shut up"


async def say(player, text, **more):
    return await player.call("POST", "chat", {"text": text} | more)


async def heard(player):
    return [message["text"] for message in (await player.get("chat"))["messages"]]


async def put(player, path):
    answer = await player.call("PUT", path)
    assert answer.status == 200, answer.body


async def new_table(*people):
    """Leaves the table that they are at, and seats them at another in this order."""
    for person in people:
        if person.table_id:
            await person.call("POST", "leave", {})
    await people[0].site.settle()
    code = (await people[0].post("/v1/rooms", players=len(people)))["code"]
    for other in people[1:]:
        await other.post(f"/v1/rooms/{code}/join")
    table_id = (await people[0].post(f"/v1/rooms/{code}/start"))["table_id"]
    for person in people:
        person.table_id = table_id


async def ban(system, player, hours=None):
    request = BanAccountRequest(
        key=secrets.token_hex(8), account_id=player.account_id, reason="abuse", hours=hours
    )
    await system.client(AccountAdminService).ban_account(request)
    await system.settle()


async def lift_ban(system, player):
    request = LiftBanRequest(key=secrets.token_hex(8), account_id=player.account_id)
    await system.client(AccountAdminService).lift_ban(request)
    await system.settle()


async def published(system, event):
    inspection = Inspection(system.databases["chat"], system.databases)
    return [one async for one in inspection.published(event)]


class Staff:
    def __init__(self, system):
        self.service = system.client(ChatReviewService)

    async def queue(self, **choices):
        return list((await self.service.list_reviews(review.ListReviewsRequest(**choices))).reviews)

    async def decide(self, case, decision=review.DECISION_UPHELD):
        return await self.service.decide_review(
            review.DecideReviewRequest(review_id=case.review_id, decision=decision, staff_id="s1")
        )

    async def chat_of(self, table_id, **choices):
        request = review.ListTableMessagesRequest(table_id=table_id, **choices)
        return await self.service.list_table_messages(request)
