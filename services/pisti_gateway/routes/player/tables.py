"""Playing at a table."""

import time
from typing import Any, Final, Literal

import orjson
from prometheus_client import Histogram
from pydantic import Field

from pisti_contracts import table_pb2 as pb
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.choices import Card, Players, Rules, Target
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.http.schemas import Shape

MAX_REQUEST_ID: Final = 64
PLAY_SECONDS = Histogram(
    "pisti_play_seconds",
    "Time from reading a play to having it on disk",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)


class Seed(Body):
    """One of the two: first the pledge, then the seed."""

    seed_hash: str | None = None
    client_seed: str | None = None


class Play(Body):
    card: Card
    request_id: str = Field(max_length=MAX_REQUEST_ID)
    seq: Count | None = Field(None, description="The last event that the player saw.")


class Fairness(Shape):
    commitment: str
    server_seed: str
    client_seeds: list[str]
    seed_hashes: list[str | None]


class RecordedHand(Shape):
    deck: list[Card]
    plays: list[Card]


class MatchRecord(Shape):
    format: Literal["pisti-record/1"]
    rules: Rules
    players: Players
    target: Target
    first_dealer: int
    fairness: Fairness
    hands: list[RecordedHand]


async def require_seat(call: Call) -> pb.SeatState:
    request = pb.GetStateRequest(
        table_id=call.path("id"), account_id=call.account_id, json_only=True
    )
    return (await call.backend.tables.get_state(request)).state


async def with_names(call: Call, state: pb.SeatState | pb.OnlookerView) -> dict[str, Any]:
    shown: dict[str, Any] = orjson.loads(state.json)
    names, account_ids = call.backend.names, state.account_ids
    profiles = await names.profiles(account_ids)
    is_outage = any(map(names.is_unavailable, account_ids))
    for seat, account_id, profile in zip(shown["seats"], account_ids, profiles, strict=True):
        seat["name"] = profile.username if profile else seat["name"]
        # A bot wears what most people do.
        seat["frame"] = (profile and profile.frame) or "plain"
        seat["deleted"] = bool(account_id) and not (profile or names.is_unavailable(account_id))
        if is_outage:  # Or the seats that still had a name would be the bots'.
            seat["name"], seat["frame"] = None, "plain"
        elif profile and profile.avatar:
            seat["avatar"] = profile.avatar
    return shown


routes = Routes("At a table", admit=require_seat)


@routes.add("GET /v1/tables/{id}", answer=pb.TableState, keeps_seat=True)
async def get_table(call: Call) -> dict[str, Any]:
    """The table as the caller's seat sees it."""
    return await with_names(call, await require_seat(call))


@routes.add("POST /v1/tables/{id}/ready", keeps_seat=True)
async def send_seed(call: Call, body: Seed) -> pb.ReadyResponse:
    """Pledge a seed, or reveal it.

    Refusals: 409 `already_pledged`, `pledges_closed`; 422 `seed_mismatch`.
    """
    return await seed_for(call.backend, call.path("id"), call.account_id, body)


async def seed_for(
    backend: Backend, table_id: str, account_id: str, seed: Seed
) -> pb.ReadyResponse:
    request = pb.ReadyRequest(
        table_id=table_id,
        account_id=account_id,
        seed_hash=seed.seed_hash,
        client_seed=seed.client_seed,
    )
    return await backend.tables.ready(request)


@routes.add("POST /v1/tables/{id}/plays", keeps_seat=True)
async def play_card(call: Call, body: Play) -> pb.PlayResponse:
    """Play a card. The answer comes once it is on disk; a repeated request_id plays nothing.

    A `seq` from before this turn is stale.

    Refusals: 403 `left_table`; 409 `not_playing`, `not_your_turn`, `card_not_held`, `stale_seq`,
    `match_over`; 422 `invalid_card`.
    """
    return await play_for(call.backend, call.path("id"), call.account_id, body)


async def play_for(backend: Backend, table_id: str, account_id: str, play: Play) -> pb.PlayResponse:
    request = pb.PlayRequest(table_id=table_id, account_id=account_id, **vars(play))
    began = time.perf_counter()
    played = await backend.tables.play(request)
    PLAY_SECONDS.observe(time.perf_counter() - began)
    return played


@routes.add("POST /v1/tables/{id}/handling", keeps_seat=True)
async def handle_cards(call: Call) -> None:
    """Say that the player is touching their cards, so that the time bank is used.

    It counts if the clock runs out within 5 s.
    """
    request = pb.HandleCardsRequest(table_id=call.path("id"), account_id=call.account_id)
    await call.backend.tables.handle_cards(request)


@routes.add("POST /v1/tables/{id}/leave")
async def leave_table(call: Call) -> pb.LeaveResponse:
    """Leave. A bot finishes the match, and it counts as a loss.

    Before the first deal, leaving makes the table void.

    Refusals: 409 `already_left`, `match_over`.
    """
    request = pb.LeaveRequest(table_id=call.path("id"), account_id=call.account_id)
    return await call.backend.tables.leave(request)


@routes.add("POST /v1/tables/{id}/end-practice", keeps_seat=True)
async def end_practice(call: Call) -> None:
    """End an unfinished practice. The table becomes void, and counts for nothing.

    Refusals: 409 `not_practice`, `match_over`.
    """
    request = pb.EndPracticeRequest(table_id=call.path("id"), account_id=call.account_id)
    await call.backend.tables.end_practice(request)


@routes.add("GET /v1/tables/{id}/record", answer=MatchRecord)
async def get_record(call: Call) -> bytes:
    """The record of a finished match, which `pisti replay` checks.

    Refusals: 409 `match_not_over`, `no_record`, `log_unreadable`.
    """
    request = pb.GetRecordRequest(table_id=call.path("id"), account_id=call.account_id)
    return (await call.backend.tables.get_record(request)).json
