import asyncio
from types import SimpleNamespace

import pytest

from pisti_chat.tables import delivery
from pisti_contracts.chat_pb2 import MessageDelivered
from pisti_contracts.table_link_pb2 import WatchRequest
from pisti_contracts.table_pb2 import GetSeatingResponse
from pisti_contracts.voice_pb2 import VoiceChanged
from pisti_platform.bus.mailboxes import EVERYONE
from pisti_platform.refusals import unavailable
from pisti_table_link.interface import GatewayLink, Tables, calling_gateway


async def sent_for(signal, tables):
    """The topics and mailboxes that a replica in a cluster sends it to."""
    sent, routing = [], []
    bus = SimpleNamespace(mailbox=1, signal=lambda topic, _, mailbox: sent.append((topic, mailbox)))
    runtime = SimpleNamespace(bus=bus, tasks=SimpleNamespace(spawn=routing.append))
    delivery.Delivery(runtime, tables).send(signal)
    await asyncio.gather(*routing)
    return sorted(sent)


@pytest.mark.parametrize(
    ("gateways", "told"),
    [([], []), ([7, 7], [7]), ([7, 9], [7, 9]), ([7, EVERYONE], [EVERYONE])],
    ids=["no socket", "one gateway", "two gateways", "a gateway of an earlier release"],
)
async def test_only_the_gateways_with_a_players_socket_are_told(system, gateways, told):
    players = await system.table()
    table_id = players[0].table_id
    tables = system.runtime.client(Tables)

    class Socket:
        push = end = lambda *_: None

    for player, mailbox in zip(players, gateways, strict=False):
        calling_gateway.set(GatewayLink(mailbox))
        await tables.watch(WatchRequest(table_id=table_id, account_id=player.account_id), Socket())

    line, change = MessageDelivered(table_id=table_id), VoiceChanged(table_id=table_id)
    assert await sent_for(line, tables) == [("chat-messages", one) for one in told]
    assert await sent_for(change, tables) == [("voice-changes", one) for one in told]


async def of_an_earlier_release(_):
    return GetSeatingResponse()


async def refusing(_):
    raise unavailable("The table")


async def silent(_):
    await asyncio.Event().wait()


@pytest.mark.parametrize("owner", [of_an_earlier_release, refusing, silent])
async def test_every_gateway_is_told_if_the_owner_names_none(owner, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 0)

    sent = await sent_for(MessageDelivered(table_id="t"), SimpleNamespace(get_seating=owner))

    assert sent == [("chat-messages", EVERYONE)]
