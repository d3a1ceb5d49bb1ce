"""The topics of events. Each service that stores data has one, under the service's name."""

from typing import Final

MATCHES: Final = "matches"

# By service, its further topics. Only add at the end: a topic's place fixes its outbox shards.
FURTHER_TOPICS: Final = {"table": (MATCHES,)}
# Events that are too large for every reader of their service's topic to be sent them.
ON_FURTHER_TOPICS: Final = {"pisti.table.v1.MatchSealed": MATCHES}
# Fields of events whose text is a JSON object. `pisti events` prints the object.
JSON_FIELDS: Final = frozenset({"pisti.table.v1.MatchSealed.record"})
