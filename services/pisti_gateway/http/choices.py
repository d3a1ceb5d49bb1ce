"""The lists of values that fields are chosen from, as the OpenAPI document gives them.

They only describe. The services check what they are sent, and forgive case and stray spaces.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Final

from pydantic import WithJsonSchema

from pisti_contracts import chat_pb2, league_pb2, staff_pb2, table_pb2
from pisti_gateway.http.bodies import Choice, Count
from pisti_platform.messages import enum_words
from pisti_rules.cards import DECK
from pisti_rules.rulesets import PLAYER_COUNTS, RULE_SETS, TARGETS
from pisti_site.avatars import AVATARS
from pisti_strategy import levels

# By the name that a `json:` note in proto/ gives.
SHARED: Final[dict[str, Iterable[str] | Iterable[int]]] = {
    "Avatar": AVATARS,
    "Card": DECK,
    "ChatReason": enum_words(chat_pb2.Reason.DESCRIPTOR),
    "Level": [level.value for level in levels.Level],
    "LoungeId": enum_words(table_pb2.LoungeId.DESCRIPTOR),
    "Mode": enum_words(table_pb2.Mode.DESCRIPTOR),
    "Phrase": enum_words(chat_pb2.Phrase.DESCRIPTOR),
    "Players": PLAYER_COUNTS,
    "Role": enum_words(staff_pb2.Role.DESCRIPTOR),
    "Rules": RULE_SETS,
    "Target": TARGETS,
    "Tier": enum_words(league_pb2.Tier.DESCRIPTOR),
}
# Marks a schema that belongs among the document's components, as `{NAMED: [name, schema]}`.
NAMED: Final = "x-named"


def enum_schema(values: Iterable[str] | Iterable[int]) -> dict[str, Any]:
    listed = list(values)
    return {"type": "integer" if isinstance(listed[0], int) else "string", "enum": listed}


def shared_schema(name: str) -> dict[str, Any]:
    return {NAMED: [name, enum_schema(SHARED[name])]}


def one_of(*values: Any) -> WithJsonSchema:
    """For a field whose list is its own, as in `Annotated[Choice, one_of("open", "past")]`."""
    return WithJsonSchema(enum_schema(values))


def _shared(name: str) -> WithJsonSchema:
    return WithJsonSchema(shared_schema(name))


Avatar = Annotated[Choice, _shared("Avatar")]
Card = Annotated[str, _shared("Card")]
ChatReason = Annotated[Choice, _shared("ChatReason")]
Level = Annotated[Choice, _shared("Level")]
LoungeId = Annotated[Choice, _shared("LoungeId")]
Mode = Annotated[Choice, _shared("Mode")]
Phrase = Annotated[Choice, _shared("Phrase")]
Players = Annotated[Count, _shared("Players")]
Role = Annotated[Choice, _shared("Role")]
Rules = Annotated[Choice, _shared("Rules")]
Target = Annotated[Count, _shared("Target")]
