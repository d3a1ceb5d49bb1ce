import ast
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from pisti_accounts.idempotent_calls import Kind
from pisti_accounts.identity.rules.registration import GENDERS
from pisti_gateway.http.openapi import document
from pisti_gateway.routes import all_routes
from pisti_integrity.staff.rules import ROLES
from pisti_league.standings.rules.results import Ending
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules.bracket import DecidedBy
from pisti_league.tournaments.rules.entrant import Status
from pisti_league.tournaments.rules.terms import Format
from pisti_league.weekly.rules import TIERS, Move
from pisti_matchmaking.lounges.rules import all_lounges
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_platform.refusals import Refusal

ROOT = Path(__file__).parents[4]
SCHEMAS = document(all_routes())["components"]["schemas"]


def values_of(path):
    name, _, field = path.partition(".")
    schema = SCHEMAS[name]["properties"][field] if field else SCHEMAS[name]
    schema = schema.get("anyOf", [schema])[0]
    return values_of(schema["$ref"].rpartition("/")[2]) if "$ref" in schema else schema["enum"]


def sources(*patterns):
    return [file.read_text() for pattern in patterns for file in ROOT.glob(f"{pattern}/**/*.py")]


async def test_the_served_document_is_valid(system):
    validate(await system.visitor().get("/openapi.json"))


@pytest.mark.parametrize(
    ("field", "in_the_service"),
    [
        ("PracticeChoice.rules", ["classic", "cafe", "partnership"]),
        ("PracticeChoice.players", [2, 4]),
        ("PracticeChoice.target", [101, 151]),
        ("PracticeChoice.level", ["easy", "medium", "hard"]),
        ("SeatState.rules", ["classic", "cafe", "partnership"]),
        ("SeatState.players", [2, 4]),
        ("SeatState.target", [101, 151]),
        ("QueueChoice.lounge", all_lounges(MatchmakingSettings())),
        ("Registration.gender", GENDERS),
        ("Account.gender", GENDERS),
        ("StoredReport.kind", Kind),
        ("StaffMember.role", ROLES),
        ("Standing.tier", TIERS),
        ("WeekPlace.move", Move),
        ("BoardRow.move", Move),
        ("PastMatch.result", Ending),
        ("StandingChange.result", Ending),
        ("TournamentOrder.format", Format),
        ("TournamentTerms.format", Format),
        ("Tournament.cancel_reason", CancelReason),
        ("TournamentEntry.status", Status),
        ("BracketMatch.decided_by", [way for way in DecidedBy if way != DecidedBy.VOID]),
        (
            "Fixture.decided_by",
            [way for way in DecidedBy if way not in (DecidedBy.BYE, DecidedBy.SEED)],
        ),
    ],
)
def test_a_field_lists_the_values_that_its_service_knows(field, in_the_service):
    assert values_of(field) == list(in_the_service)


@cache
def refusals_in_the_code():
    kinds = {kind.__name__ for kind in Refusal.__subclasses__()}
    return [
        node
        for source in sources("libs/pisti_*", "services/pisti_*")
        if any(f"{kind}(" in source for kind in kinds)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in kinds
    ]


def test_problem_has_every_fact_that_a_refusal_is_given_and_no_other():
    given = {word.arg for call in refusals_in_the_code() for word in call.keywords if word.arg}

    facts = set(SCHEMAS["Problem"]["properties"]) - set(SCHEMAS["Problem"]["required"])
    assert facts == given, "Describe each fact in services/pisti_gateway/http/problem_shape.py"


def test_every_refusal_is_described_somewhere():
    firsts = [call.args[0] for call in refusals_in_the_code() if call.args]
    codes = {first.value for first in firsts if isinstance(first, ast.Constant)}
    pages = [*ROOT.glob("docs/**/*.md"), *ROOT.glob("proto/pisti/**/*.proto")]
    described = set(re.findall(r"\w+", " ".join(page.read_text("utf-8") for page in pages)))

    assert "room_full" in codes
    # The router answers `not_owner` by asking another replica, so no caller sees it.
    assert codes - described - {"not_owner"} == set(), (
        "List each code under `Refusals:` in its route's docstring, and run `make generate`"
    )


def test_problem_has_every_status_that_the_gateway_refuses_with():
    code = "".join(sources("services/pisti_gateway", "libs/pisti_platform"))
    statuses = {HTTPStatus[name] for name in re.findall(r"HTTPStatus\.([A-Z_]+)", code)}

    assert values_of("Problem.status") == sorted(status for status in statuses if status >= 400)
