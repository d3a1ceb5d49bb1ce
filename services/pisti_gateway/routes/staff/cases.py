"""Support's work: the queue of disputes, a match's case, and the remedies."""

from typing import Annotated, Any, Final, Literal

import orjson
from aiohttp import web
from pydantic import Field

from pisti_contracts import cases_pb2 as pb
from pisti_contracts import chat_pb2, disputes_pb2, table_pb2, wallet_pb2
from pisti_contracts.interfaces import CaseService, DisputeService
from pisti_gateway.http import answers
from pisti_gateway.http.bodies import Body, Choice, Count, Query
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call
from pisti_gateway.http.schemas import Shape
from pisti_gateway.routes.player.tables import MatchRecord, with_names
from pisti_gateway.routes.staff.base import (
    NAMES_WAIT_SECONDS,
    Paged,
    StaffRoutes,
    download,
    token_of,
)
from pisti_platform import deadlines

routes = StaffRoutes("cases")

CASE_FORMAT: Final = "pisti-case/1"


class DisputeQueue(Paged):
    status: Annotated[Choice, one_of("open", "answered")] = "open"


class DisputeAnswer(Body):
    answer: str = Field(description="The player reads this.")
    replace: bool = Field(False, description="Replace an earlier answer.")


class MatchSearch(Paged):
    query: str = Field(max_length=200, description="A table id, or a player's name or id.")


class Viewpoint(Query):
    position: Count = Field(description="Of an event in the timeline.")
    seat: Count


class RefundOrder(Body):
    account_id: str
    amount: Count | None = Field(None, description="By default the stake; at most twice that.")


class VoidOrder(Body):
    reason: str
    despite_refunds: bool = False


class CaseAnnex(Shape):
    seats: list[disputes_pb2.Person]
    chat: list[chat_pb2.StoredMessage]
    disputes: list[disputes_pb2.StaffDispute]
    refunds: list[pb.Refund]
    voiding: pb.Voiding | None
    standings: list[pb.StandingChange]
    unavailable: list[str]


class ExportedEntry(Shape):
    extends = table_pb2.StoredEntry
    body: str = Field(description="In base64.")


class CaseExport(Shape):
    format: Literal["pisti-case/1"]
    table_id: str
    log_hash: str
    record: MatchRecord | None
    ledger: wallet_pb2.GetTableLedgerResponse
    annex: CaseAnnex
    log: list[ExportedEntry]


@routes.add("GET /v1/staff/disputes")
async def list_disputes(call: Call, query: DisputeQueue) -> disputes_pb2.ListDisputesResponse:
    """The open disputes, oldest first; or the answered ones, newest first."""
    request = disputes_pb2.ListDisputesRequest(
        token=token_of(call), status=query.status, page=query.page()
    )
    return await call.backend.client(DisputeService).list_disputes(request)


@routes.add("POST /v1/staff/disputes/{id}/answer")
async def answer_dispute(call: Call, body: DisputeAnswer) -> disputes_pb2.StaffDispute:
    """Answer a dispute.

    The answer has at most 2,000 characters.

    Refusals: 404 `dispute_not_found`; 409 `dispute_answered`.
    """
    request = disputes_pb2.AnswerDisputeRequest(
        token=token_of(call), dispute_id=call.path("id"), **dict(body)
    )
    return (await call.backend.client(DisputeService).answer_dispute(request)).dispute


@routes.add("GET /v1/staff/matches")
async def find_matches(call: Call, query: MatchSearch) -> pb.FindMatchesResponse:
    """A player's matches, newest first, or one match by its id.

    Only a search by name needs the accounts service.
    """
    request = pb.FindMatchesRequest(token=token_of(call), query=query.query, page=query.page())
    return await _cases(call).find_matches(request)


@routes.add("GET /v1/staff/matches/{id}")
async def get_case(call: Call) -> pb.Case:
    """A match's findings, and its timeline of plays, clock, connections, chat and chips.

    `unavailable` names any service that did not answer, whose part is missing.

    Refusals: 404 `match_not_found`.
    """
    request = pb.GetCaseRequest(token=token_of(call), table_id=call.path("id"))
    return (await _cases(call).get_case(request)).case


@routes.add("GET /v1/staff/matches/{id}/view", answer=table_pb2.TableState)
async def get_seat_view(call: Call, query: Viewpoint) -> dict[str, Any]:
    """The table as a seat saw it after an event, once the match is over.

    Refusals: 409 `match_not_over`.
    """
    request = pb.GetSeatViewRequest(token=token_of(call), table_id=call.path("id"), **dict(query))
    state = (await _cases(call).get_seat_view(request)).state
    with deadlines.at_most(NAMES_WAIT_SECONDS):
        return await with_names(call, state)


@routes.add("GET /v1/staff/matches/{id}/export", answer=CaseExport)
async def export_case(call: Call) -> web.Response:
    """The case as one file, which `pisti replay` checks offline.

    Refusals: 409 `match_not_over`, `never_dealt`.
    """
    request = pb.ExportCaseRequest(token=token_of(call), table_id=call.path("id"))
    exported = await _cases(call).export_case(request)
    case = exported.case
    document = {
        "format": CASE_FORMAT,
        "table_id": case.match.table_id,
        "log_hash": case.match.outcome.log_hash,
        "record": orjson.Fragment(exported.record_json or b"null"),
        "ledger": case.ledger,
        "annex": {
            "seats": list(case.match.seats),
            "chat": [moment.chat for moment in case.timeline if moment.HasField("chat")],
            "disputes": list(case.disputes),
            "refunds": list(case.refunds),
            "voiding": case.voiding if case.HasField("voiding") else None,
            "standings": list(case.standings),
            "unavailable": list(case.unavailable),
        },
        "log": list(exported.log),
    }
    file_name = f"pisti-case-{case.match.table_id}.json"
    return download(answers.encode(document), "application/json", file_name)


@routes.add("POST /v1/staff/matches/{id}/refunds")
async def refund_player(call: Call, body: RefundOrder) -> pb.Refund:
    """Pay one player chips for this match, once. The result stands.

    The same order again pays nothing, and is answered with `repeated`. If the wallet does not
    answer in time, `paid` is false, and it pays later.

    Refusals: 404 `account_not_found`; 409 `nothing_staked`, `already_refunded`, `match_voided`,
    `match_not_over`, `never_dealt`.
    """
    request = pb.RefundPlayerRequest(token=token_of(call), table_id=call.path("id"), **dict(body))
    return (await _cases(call).refund_player(request)).refund


@routes.add("POST /v1/staff/matches/{id}/void")
async def void_match(call: Call, body: VoidOrder) -> pb.Voiding:
    """Void the match: every stake goes back, and it leaves the standings. It cannot be undone.

    Refusals: 409 `already_refunded`, `match_not_over`, `never_dealt`.
    """
    request = pb.VoidMatchRequest(token=token_of(call), table_id=call.path("id"), **dict(body))
    return (await _cases(call).void_match(request)).voiding


def _cases(call: Call) -> CaseService:
    return call.backend.client(CaseService)
