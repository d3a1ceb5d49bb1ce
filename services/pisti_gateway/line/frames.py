"""The frames of the line, for the OpenAPI document. A test holds real ones to them."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, create_model

from pisti_contracts.inbox_pb2 import Notice
from pisti_contracts.tournaments_pb2 import BracketMatch
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.problem_shape import Problem
from pisti_gateway.http.schemas import Shape
from pisti_gateway.line.view import View
from pisti_gateway.line.views import VIEWS
from pisti_gateway.routes.player.notices import ReadNotices

Ask = Annotated[
    int, Field(description="The highest `ask` that the line had received before the read began.")
]


def _frame_of(view: View) -> Any:
    when = "at the start, and on each change" if view.is_always_sent else "while it is watched"
    name: Any = Literal[view.name]
    return create_model(
        f"{view.name.title().replace('_', '')}Frame",
        __base__=Shape,
        __doc__=f"A view that is sent {when}.",
        type=(name, ...),
        id=(str if view.id_name else None, ...),
        ask=(Ask, ...),
        value=(view.answer, ...),
    )


if TYPE_CHECKING:
    ViewName = str
    ViewFrame = Shape
else:
    ViewName = Literal[*VIEWS]
    ViewFrame = reduce(or_, map(_frame_of, VIEWS.values()))


class BracketMatchesFrame(Shape):
    """The matches of a watched bracket that have changed. Find each by `round` and `slot`."""

    type: Literal["bracket_matches"]
    id: str
    ask: Ask
    matches: list[BracketMatch]


class NoticeFrame(Shape):
    """A notice is new, or has been brought up to date."""

    type: Literal["notice"]
    notice: Notice


class LineHeartbeatFrame(Shape):
    """Comes first, and when the line has been quiet."""

    type: Literal["heartbeat"]
    now_ms: int


class LineRefusalFrame(Problem):
    """A view could not be read, and stays watched. Or a frame of the client's was refused."""

    type: Literal["refusal"]
    view: str | None
    id: str | None
    ask: int


class _ViewChoice(Body):
    view: ViewName
    id: str | None = Field(None, min_length=1, max_length=64)


class WatchFrame(_ViewChoice):
    """Sends the view now, and on each change."""

    type: Literal["watch"]
    ask: Count = Field(0, description="Any number that is higher than the last.")


class UnwatchFrame(_ViewChoice):
    type: Literal["unwatch"]


class ReadFrame(ReadNotices):
    """Marks notices as read."""

    type: Literal["read"]


class LineFrames(Shape):
    """What passes over the player's line, one JSON object a frame."""

    from_server: (
        ViewFrame | BracketMatchesFrame | NoticeFrame | LineHeartbeatFrame | LineRefusalFrame
    )
    from_client: WatchFrame | UnwatchFrame | ReadFrame
