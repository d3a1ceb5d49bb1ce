"""Makes Kafka's events those of the outboxes again, whichever of the two has gone back."""

from aiokafka.errors import KafkaError

from pisti_platform import settings
from pisti_platform.archive import checks
from pisti_platform.archive.pieces import PieceLost
from pisti_platform.bus import kafka_topics
from pisti_platform.bus.kafka_access import KafkaAccess, KafkaSettings
from pisti_platform.storage import outbox
from pisti_platform.topics import shards_of, topics_of
from pisti_wiring.installation.databases import open_installation


async def republish() -> int:
    """Gives the number of events that the relays are to send. It may be repeated."""
    access = KafkaAccess(settings.load(KafkaSettings))
    async with open_installation(None) as databases:
        topics = [topic for service in databases for topic in topics_of(service)]
        try:
            for database in databases.values():
                await checks.require_events(database)
        except PieceLost as loss:
            raise settings.CannotStart(
                f"{loss}, and Kafka may hold the last copy of its events; run `pisti archive mend`"
            ) from None
        try:
            await kafka_topics.empty(access, [access.named(topic.name) for topic in topics])
        except KafkaError as error:
            raise settings.CannotStart(f"cannot empty the topics: {error!r}") from None
        events = 0
        for service, database in databases.items():
            start = dict.fromkeys(shards_of(service), 0)
            for part in database.parts:
                await part.write(outbox.set_relay_back, service, start)
                events += sum((await part.read(outbox.heads)).values())
        return events
