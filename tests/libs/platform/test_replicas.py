"""Real gRPC, finding its replicas through a name server that the test runs on loopback."""

import asyncio
import socket
import struct

import pytest

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.interfaces import MaintenanceService, WalletService
from pisti_contracts.maintenance_pb2 import GetMaintenanceRequest
from pisti_platform.refusals import Unavailable
from pisti_platform.rpc.channels import Replicas
from pisti_platform.rpc.client import connect
from pisti_platform.rpc.credentials import Dialling, GrpcSettings
from pisti_platform.tasks import Tasks
from pisti_wiring import caller_keys as keys
from tests.libs.platform.test_callers import Wallet
from tests.support.players import until

_IPV4_QUERY = b"\0\1\0\1"


class NameServer(asyncio.DatagramProtocol):
    """Every name stands for `addresses`. With none, no name exists, as for a headless Service."""

    def __init__(self):
        self.addresses = []
        self.questions = 0

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, sender):
        question = query[12 : query.index(b"\0", 12) + 5]
        found = self.addresses if question.endswith(_IPV4_QUERY) else []
        self.questions += question.endswith(_IPV4_QUERY)
        flags = 0x8180 if self.addresses else 0x8183
        head = query[:2] + struct.pack("!5H", flags, 1, len(found), 0, 0)
        record = b"\xc0\x0c" + _IPV4_QUERY + struct.pack("!IH", 0, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in found)
        self.transport.sendto(head + question + answers, sender)


class Scene:
    def __init__(self, folder, names):
        self.names = names
        self.wallets = [Wallet(folder), Wallet(folder)]
        port = self.wallets[0].address.partition(":")[2]
        self.wallets[1].address = f"127.0.0.2:{port}"
        server_port = names.transport.get_extra_info("sockname")[1]
        dialling = Dialling(GrpcSettings(caller_key_file=keys.key_file(folder, "store")))
        self.dialling, self.tasks = dialling, Tasks()
        target = f"dns://127.0.0.1:{server_port}/wallet.test.:{port}"
        self.replicas = Replicas(target, dialling, self.tasks)
        self.client = connect(WalletService, self.replicas, dialling, deadline_seconds=1)

    async def until_answered_by(self, wallet):
        async def call():
            try:
                await self.client.grant(pb.GrantRequest())
            except Unavailable:
                return False
            return wallet.answered

        wallet.answered.clear()
        await until(call)

    async def until_asked(self, times):
        async def probe():
            return self.names.questions >= enough

        enough = self.names.questions + times
        await until(probe)


@pytest.fixture
async def scene(tmp_path, logged):
    loop = asyncio.get_running_loop()
    transport, names = await loop.create_datagram_endpoint(NameServer, ("127.0.0.1", 0))
    scene = Scene(tmp_path, names)
    for wallet in scene.wallets:
        await wallet.start()
    yield scene
    await scene.tasks.cancel()
    await scene.replicas.close()
    for wallet in scene.wallets:
        await wallet.server.stop()
    transport.close()


async def test_a_replica_that_is_added_gets_its_share_of_the_calls(scene):
    old, new = scene.wallets
    scene.names.addresses = ["127.0.0.1"]
    await scene.until_answered_by(old)

    scene.names.addresses = ["127.0.0.1", "127.0.0.2"]

    await scene.until_answered_by(new)
    await scene.until_answered_by(old)


async def test_a_call_that_an_older_replica_lacks_is_unavailable(scene):
    scene.names.addresses = ["127.0.0.1"]
    await scene.until_answered_by(scene.wallets[0])
    newer = connect(MaintenanceService, scene.replicas, scene.dialling)

    with pytest.raises(Unavailable):
        await newer.get_maintenance(GetMaintenanceRequest())


async def test_a_name_that_is_gone_is_asked_for_until_it_is_back(scene):
    """gRPC's own pauses would grow so that it asked fewer times in all of the test's patience."""
    await scene.until_asked(12)

    scene.names.addresses = ["127.0.0.2"]

    await scene.until_answered_by(scene.wallets[1])


async def test_known_replicas_are_kept_while_the_name_has_no_answer(scene):
    scene.names.addresses = ["127.0.0.1"]
    await scene.until_answered_by(scene.wallets[0])

    scene.names.addresses = []
    await scene.until_asked(2)

    await scene.client.grant(pb.GrantRequest())
