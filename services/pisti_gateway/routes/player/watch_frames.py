"""The frames of an onlooker's WebSocket, for the OpenAPI document."""

from typing import Literal

from pydantic import Field

from pisti_contracts import table_pb2 as pb
from pisti_gateway.http.choices import Card
from pisti_gateway.http.schemas import Omitted, Shape
from pisti_gateway.routes.player.stream_frames import (
    HandScored,
    HeartbeatFrame,
    RenamedFrame,
    Sweep,
    Totals,
)


class OnlookerStateFrame(Shape):
    """Comes first."""

    type: Literal["state"]
    state: pb.OnlookerState


class OnlookerHandDealt(Shape):
    """Each seat now holds four cards."""

    type: Literal["hand_dealt"]
    seq: int
    hand_number: int
    dealer: int
    totals: Totals
    face_up: Card
    turned_jacks: list[Card]
    turn: int
    deadline_ms: int | None


class OnlookerCardPlayed(Shape):
    type: Literal["card_played"]
    seq: int
    seat: int
    card: Card
    took: int = Field(description="The cards taken, this one included, or 0.")
    pisti: int = Field(description="Its points, or 0.")
    turn: int | None
    deadline_ms: int | None
    face_down: Omitted[list[Card]] = Field(description="When the play shows all seats any of them.")
    new_deal: Omitted[bool] = Field(description="When each seat is then dealt four cards.")
    swept: Omitted[Sweep]


class OnlookerMatchEnded(Shape):
    """The socket then closes with 1000."""

    type: Literal["match_ended"]
    seq: int
    status: Literal["finished", "void"]
    totals: Totals
    result: pb.OnlookerResult


class OnlookerClockFrame(Shape):
    """The deadline was moved."""

    type: Literal["clock"]
    now_ms: int
    deadline_ms: int | None


class OnlookerFrames(Shape):
    """What an onlooker is sent, one JSON object a frame. Whatever they send is passed over."""

    from_server: (
        OnlookerStateFrame
        | OnlookerHandDealt
        | OnlookerCardPlayed
        | HandScored
        | OnlookerMatchEnded
        | OnlookerClockFrame
        | RenamedFrame
        | HeartbeatFrame
    )
    from_client: None
