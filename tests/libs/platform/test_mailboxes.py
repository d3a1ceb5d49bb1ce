import secrets

import pytest
from aiokafka import AIOKafkaConsumer

from pisti_contracts.bots_pb2 import BotPlay, BotTurn
from pisti_platform.bus import kafka_topics
from pisti_platform.bus.kafka import KafkaBus
from pisti_platform.bus.kafka_access import KafkaAccess, KafkaSettings
from pisti_platform.bus.mailboxes import EVERYONE, MAILBOXES
from tests.support.players import until

pytestmark = pytest.mark.cluster


@pytest.fixture
async def new_bus(kafka_servers):
    settings = KafkaSettings(kafka_servers=kafka_servers, kafka_prefix=f"t{secrets.token_hex(4)}")
    buses = []

    def make():
        buses.append(KafkaBus(KafkaAccess(settings)))
        return buses[-1]

    make.access = KafkaAccess(settings)
    yield make
    for bus in buses:
        await bus.stop()


async def test_a_signal_reaches_only_its_mailbox_unless_it_is_for_everyone(new_bus):
    heard = {MAILBOXES[0]: set(), MAILBOXES[-1]: set()}
    for mailbox, cards in heard.items():
        bus = new_bus()
        bus.mailbox = mailbox
        bus.listen_at_mailbox("plays", BotPlay, lambda play, cards=cards: cards.add(play.card))
        await bus.start()
    await (sender := new_bus()).start()

    async def send_until_heard():  # Nothing is promised to a listener that is still joining.
        for card, mailbox in {"2C": MAILBOXES[0], "JS": MAILBOXES[-1], "TD": EVERYONE}.items():
            sender.signal("plays", BotPlay(card=card), mailbox)
        return heard[MAILBOXES[0]] >= {"2C", "TD"} and heard[MAILBOXES[-1]] >= {"JS", "TD"}

    await until(send_until_heard)
    assert list(heard.values()) == [{"2C", "TD"}, {"JS", "TD"}]


async def test_a_groups_topic_from_an_earlier_release_is_widened(new_bus, kafka_servers):
    topic = new_bus.access.named("turns")
    await kafka_topics.create(new_bus.access, {topic: kafka_topics.SIGNAL_TOPIC})
    (bus := new_bus()).listen("turns", BotTurn, lambda _: None, group="bots")

    async def is_wide():
        await kafka_topics.create(new_bus.access, bus._topics)
        async with AIOKafkaConsumer(topic, bootstrap_servers=kafka_servers) as reader:
            return len(reader.partitions_for_topic(topic) or ()) == 32

    assert await until(is_wide)
