"""What waits for a moderator: reported and flagged chat, and suspicions of cheating."""

from typing import Annotated, Any, Literal

import orjson
from pydantic import Field

from pisti_contracts import chat_review_pb2 as chat
from pisti_contracts import flags_pb2
from pisti_contracts.interfaces import ChatReviewService, FlagService
from pisti_gateway.http.bodies import Body, Choice
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call
from pisti_gateway.http.schemas import Shape
from pisti_gateway.routes.staff.base import (
    NAMES_WAIT_SECONDS,
    Paged,
    StaffRoutes,
    as_staff,
    token_of,
)
from pisti_platform import deadlines
from pisti_platform.messages import message_json

routes = StaffRoutes("moderation")

_DECISIONS = {"upheld": chat.DECISION_UPHELD, "dismissed": chat.DECISION_DISMISSED}


class ReviewQueue(Paged):
    status: Literal["open", "decided"] = "open"


class ReviewDecision(Body):
    decision: Annotated[Choice, one_of(*_DECISIONS)]


class FlagSearch(Paged):
    status: Annotated[Choice, one_of("open", "dismissed", "confirmed")] = ""
    kind: Choice = ""
    account_id: Choice = ""


class FlagDecision(Body):
    decision: Annotated[Choice, one_of("dismissed", "confirmed")]
    note: str = ""


class Review(Shape):
    extends = chat.Review
    name: str | None
    reporter_name: str | None
    name_unavailable: bool = Field(description="A name is null as accounts did not answer.")


class Reviews(Shape):
    reviews: list[Review]
    next: str | None


class Flag(Shape):
    extends = flags_pb2.Flag
    evidence: dict[str, Any] = Field(description="Its shape goes with the kind.")
    evidence_tr: dict[str, Any] | None = Field(description="In Turkish. Null in a list.")


class Flags(Shape):
    flags: list[Flag]
    next: str | None


@routes.add("GET /v1/staff/reviews", answer=Reviews)
async def list_reviews(call: Call, query: ReviewQueue) -> dict[str, Any]:
    """Flagged lines and players' reports, oldest first."""
    request = chat.ListReviewsRequest(
        decided=query.status == "decided", page_size=query.limit, page_token=query.cursor
    )
    page = await as_staff(call, ChatReviewService).list_reviews(request)
    return await _with_names(call, page)


@routes.add("GET /v1/staff/players/{id}/reviews", answer=Reviews)
async def list_players_reviews(call: Call, query: Paged) -> dict[str, Any]:
    """The open and decided reviews about a player, newest first."""
    request = chat.ListAccountReviewsRequest(
        account_id=call.path("id"), page_size=query.limit, page_token=query.cursor
    )
    page = await as_staff(call, ChatReviewService).list_account_reviews(request)
    return await _with_names(call, page)


@routes.add("POST /v1/staff/reviews/{id}/decision")
async def decide_review(call: Call, body: ReviewDecision) -> chat.DecideReviewResponse:
    """Uphold a review, which counts as an offence, or dismiss it.

    Refusals: 404 `review_not_found`; 409 `review_decided`.
    """
    decision = _DECISIONS.get(body.decision, chat.DECISION_UNSPECIFIED)
    request = chat.DecideReviewRequest(review_id=call.path("id"), decision=decision)
    return await as_staff(call, ChatReviewService).decide_review(request)


@routes.add("GET /v1/staff/flags", answer=Flags)
async def list_flags(call: Call, query: FlagSearch) -> dict[str, Any]:
    """Suspicions of cheating, with their evidence."""
    request = flags_pb2.ListFlagsRequest(
        token=token_of(call),
        status=query.status,
        kind=query.kind,
        account_id=query.account_id,
        page=query.page(),
    )
    page = await call.backend.client(FlagService).list_flags(request)
    return {"flags": [_flag_json(flag) for flag in page.flags], "next": page.next or None}


@routes.add("GET /v1/staff/flags/{id}", answer=Flag)
async def get_flag(call: Call) -> dict[str, Any]:
    """One flag.

    Refusals: 404 `flag_not_found`.
    """
    request = flags_pb2.GetFlagRequest(token=token_of(call), flag_id=call.path("id"))
    return _flag_json((await call.backend.client(FlagService).get_flag(request)).flag)


@routes.add("POST /v1/staff/flags/{id}/decision", answer=Flag)
async def decide_flag(call: Call, body: FlagDecision) -> dict[str, Any]:
    """Dismiss or confirm a flag. Bans and voids are separate actions.

    Refusals: 404 `flag_not_found`; 409 `flag_decided`.
    """
    request = flags_pb2.DecideFlagRequest(
        token=token_of(call), flag_id=call.path("id"), **dict(body)
    )
    return _flag_json((await call.backend.client(FlagService).decide_flag(request)).flag)


async def _with_names(
    call: Call, page: chat.ListReviewsResponse | chat.ListAccountReviewsResponse
) -> dict[str, Any]:
    names, reviews = call.backend.names, []
    people = list({one for review in page.reviews for one in _people_in(review)})
    with deadlines.at_most(NAMES_WAIT_SECONDS):
        by_id = dict(zip(people, await names.of(people), strict=True))
    for review in page.reviews:
        named = {
            "name": by_id[review.account_id],
            "reporter_name": by_id[review.reporter_account_id],
            "name_unavailable": any(map(names.is_unavailable, _people_in(review))),
        }
        reviews.append(message_json(review) | named)
    return {"reviews": reviews, "next": page.next_page_token or None}


def _people_in(review: chat.Review) -> tuple[str, str]:
    return review.account_id, review.reporter_account_id


def _flag_json(flag: flags_pb2.Flag) -> dict[str, Any]:
    return message_json(flag) | {
        "evidence": orjson.Fragment(flag.evidence),
        "evidence_tr": orjson.Fragment(flag.evidence_tr or "null"),
    }
