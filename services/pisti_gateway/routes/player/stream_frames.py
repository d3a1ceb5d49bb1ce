"""The frames of a table's WebSocket, for the OpenAPI document. A test holds real ones to them."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from pisti_contracts import table_pb2 as pb
from pisti_contracts.chat_pb2 import ChatMessage, ListMessagesResponse
from pisti_contracts.voice_pb2 import GetVoiceResponse
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.choices import Card
from pisti_gateway.http.problem_shape import Problem
from pisti_gateway.http.schemas import Omitted, Shape
from pisti_gateway.routes.player.tables import MatchRecord, Play, Seed

Totals = Annotated[list[int], Field(min_length=2, max_length=2)]


class _Numbered(Shape):
    seq: int = Field(description="One higher than the last event's.")


class TableOpened(_Numbered):
    type: Literal["table_opened"]
    commitment: str


class SeatEvent(_Numbered):
    type: Literal["seed_pledged", "seed_revealed", "seat_left"]
    seat: int


class PledgesShown(_Numbered):
    type: Literal["pledges_shown"]
    seed_hashes: list[str | None]
    deadline_ms: int | None


class HandDealt(_Numbered):
    type: Literal["hand_dealt"]
    hand_number: int
    dealer: int
    totals: Totals
    face_up: Card
    turned_jacks: list[Card]
    hand: list[Card]
    turn: int
    deadline_ms: int | None


class Sweep(Shape):
    """The last pile goes to the seat that took last."""

    seat: int
    cards: int


class CardPlayed(_Numbered):
    type: Literal["card_played"]
    seat: int
    card: Card
    took: int = Field(description="The cards taken, this one included, or 0.")
    pisti: int = Field(description="Its points, or 0.")
    turn: int | None
    deadline_ms: int | None
    timed_out: Omitted[bool] = Field(description="On the player's own timed-out card.")
    face_down: Omitted[list[Card]] = Field(description="When the play shows the seat any of them.")
    hand: Omitted[list[Card]] = Field(description="When a new deal follows.")
    swept: Omitted[Sweep]


class HandScored(_Numbered):
    type: Literal["hand_scored"]
    hand_number: int
    sheet: pb.Sheet
    deadline_ms: int | None = Field(description="Of the next deal. Null after the last hand.")


class MatchEnded(_Numbered):
    type: Literal["match_ended"]
    status: Literal["finished", "void"]
    totals: Totals
    result: pb.Result


class StateFrame(Shape):
    """Comes first, or after the missed events that were asked for."""

    type: Literal["state"]
    state: pb.TableState


class ClockFrame(Shape):
    """The time bank was used, or the deadline was moved."""

    type: Literal["clock"]
    now_ms: int
    deadline_ms: int | None
    bank_ms: list[int]


class PresenceFrame(Shape):
    type: Literal["presence"]
    seat: int
    away: bool


class RenamedFrame(Shape):
    """The player in this seat has another name."""

    type: Literal["renamed"]
    seat: int
    name: str


class VoidedFrame(Shape):
    """Support voided the finished match. This result takes the place of the one before."""

    type: Literal["voided"]
    result: pb.Result


class HeartbeatFrame(Shape):
    """Comes when the socket has been quiet. A `seq` ahead of the client's shows a lost frame."""

    type: Literal["heartbeat"]
    seq: int
    now_ms: int


class ChatFrame(Shape):
    extends = ChatMessage
    type: Literal["chat"]


class VoiceFrame(Shape):
    """Who can be heard has changed, so the client should ask again."""

    type: Literal["voice"]


class AckFrame(Shape):
    """The play, the pledge or the seed is on disk."""

    type: Literal["ack"]
    request_id: str
    seq: int


class AnswerFrame(Shape):
    """What the route that was asked for gives."""

    type: Literal["answer"]
    request_id: str
    value: ListMessagesResponse | GetVoiceResponse | MatchRecord


class RefusalFrame(Problem):
    type: Literal["refusal"]
    request_id: str | None


class PlayFrame(Play):
    type: Literal["play"]


class ReadyFrame(Seed):
    """Pledges a seed or reveals it. Sending the same again changes nothing."""

    type: Literal["ready"]
    request_id: str = Field("", max_length=64, description="Comes back in the answer.")


class GetFrame(Body):
    """Asks for what one of the table's GET routes gives."""

    type: Literal["get"]
    route: Literal["chat", "voice", "record"]
    request_id: str = Field("", max_length=64, description="Comes back in the answer.")
    after: Count = Field(0, description="For chat: the last number received.")


class HandlingFrame(Shape):
    """The player is touching their cards, so the time bank is used."""

    type: Literal["handling"]


class TableEvent(
    RootModel[
        TableOpened | SeatEvent | PledgesShown | HandDealt | CardPlayed | HandScored | MatchEnded
    ]
):
    """The frames that are numbered, and that a client can catch up on."""


class Frames(Shape):
    """What passes over a table's WebSocket, one JSON object a frame."""

    from_server: (
        TableEvent
        | StateFrame
        | ClockFrame
        | PresenceFrame
        | RenamedFrame
        | VoidedFrame
        | HeartbeatFrame
        | ChatFrame
        | VoiceFrame
        | AckFrame
        | AnswerFrame
        | RefusalFrame
    )
    from_client: PlayFrame | ReadyFrame | GetFrame | HandlingFrame
