"""Real gRPC on loopback: who is let in, and for what."""

import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest
import trustme

from deploy.ports import free_port
from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.interfaces import DESCRIPTORS, WalletService
from pisti_platform.refusals import Unavailable
from pisti_platform.rpc.channels import open_channel
from pisti_platform.rpc.client import connect
from pisti_platform.rpc.credentials import Dialling, GrpcSettings
from pisti_platform.rpc.methods import call_name, full_name, provider, unary_methods
from pisti_platform.rpc.server import RpcServer
from pisti_platform.settings import CannotStart
from pisti_wiring import caller_keys as keys
from pisti_wiring import rights
from pisti_wiring.services import SERVICES


class Wallet:
    """Answers every call with nothing, and notes that it was made."""

    def __init__(self, folder):
        self.folder = folder
        self.address = f"127.0.0.1:{free_port()}"
        self.answered = []
        self.server = None
        keys.ensure_service_keys(folder)
        keys.ensure_outside_key(folder, "store", ["WalletService/Grant"])

    async def start(self, **settings):
        def answering(method):
            async def answer(_):
                self.answered.append(method.name)
                return method.response()

            return answer

        self.server = RpcServer(
            GrpcSettings(callers_file=self.folder / keys.CALLERS, **settings), rights.may_call
        )
        methods = {one.attribute: answering(one) for one in unary_methods(WalletService)}
        self.server.add(WalletService, SimpleNamespace(**methods))
        await self.server.start(self.address)

    def key(self, caller):
        return keys.key_file(self.folder, caller).read_text().strip()

    async def status_of(self, method, authorization):
        metadata = (("authorization", authorization),) if authorization else ()
        async with grpc.aio.insecure_channel(self.address) as channel:
            call = channel.unary_unary(f"/{full_name(WalletService)}/{method}")
            return (await call(b"", metadata=metadata).code()).name

    async def grant_as(self, caller, deadline_seconds=60, **settings):
        key_file = keys.key_file(self.folder, caller)
        dialling = Dialling(GrpcSettings(caller_key_file=key_file, **settings))
        async with open_channel(self.address, dialling) as channel:
            client = connect(WalletService, channel, dialling, deadline_seconds)
            await client.grant(pb.GrantRequest())


@pytest.fixture
async def wallet(tmp_path, logged):
    wallet = Wallet(tmp_path)
    yield wallet
    if wallet.server:
        await wallet.server.stop()


def authority(folder, name):
    ca = trustme.CA()
    certificate = ca.issue_cert("pisti")
    files = {part: folder / f"{name}-{part}.pem" for part in ("ca", "cert", "key")}
    ca.cert_pem.write_to_path(files["ca"])
    certificate.cert_chain_pems[0].write_to_path(files["cert"])
    certificate.private_key_pem.write_to_path(files["key"])
    return {f"grpc_{part}_file": file for part, file in files.items()}


async def test_a_call_without_a_listed_key_is_not_made(wallet):
    await wallet.start()
    digest = (wallet.folder / keys.CALLERS).read_text().split()[1]

    for authorization in (None, "Bearer ", "Bearer guess", f"Bearer {digest}", wallet.key("table")):
        assert await wallet.status_of("GetBalance", authorization) == "UNAUTHENTICATED"
    assert wallet.answered == []


@pytest.mark.parametrize(
    ("caller", "method", "status"),
    [
        ("gateway", "GetBalance", "OK"),
        ("gateway", "Grant", "PERMISSION_DENIED"),
        ("integrity", "Grant", "OK"),
        ("bots", "GetBalance", "PERMISSION_DENIED"),
        ("store", "Grant", "OK"),
        ("store", "GetBalance", "PERMISSION_DENIED"),
    ],
)
async def test_a_caller_may_make_only_its_own_calls(wallet, caller, method, status):
    await wallet.start()

    assert await wallet.status_of(method, f"Bearer {wallet.key(caller)}") == status
    assert wallet.answered == ([method] if status == "OK" else [])


async def test_a_service_that_is_not_let_in_takes_it_for_an_outage(wallet, logged):
    await wallet.start()

    with pytest.raises(Unavailable):
        await wallet.grant_as("matchmaking")

    assert logged.pop()["reason"] == "matchmaking may not call WalletService/Grant."


async def test_with_tls_only_a_caller_that_trusts_the_certificate_gets_through(wallet, tmp_path):
    ours, others = authority(tmp_path, "ours"), authority(tmp_path, "others")
    await wallet.start(**ours)

    await wallet.grant_as("store", **ours)
    for mistaken in ({}, others, ours | {"grpc_tls_name": "elsewhere"}):
        with pytest.raises(Unavailable):
            await wallet.grant_as("store", 0.3, **mistaken)

    assert wallet.answered == ["Grant"]


async def test_a_key_of_another_certificate_is_named_at_the_start(wallet, tmp_path):
    ours, others = authority(tmp_path, "ours"), authority(tmp_path, "others")

    with pytest.raises(CannotStart, match="not a certificate and its key"):
        await wallet.start(**ours | {"grpc_key_file": others["grpc_key_file"]})


async def test_a_new_key_works_beside_the_old_one(wallet):
    old = wallet.key("gateway")
    keys.key_file(wallet.folder, "gateway").unlink()
    keys.ensure_service_keys(wallet.folder)
    await wallet.start()

    assert wallet.key("gateway") != old
    for key in (old, wallet.key("gateway")):
        assert await wallet.status_of("GetBalance", f"Bearer {key}") == "OK"


def test_the_rights_name_every_service_and_only_calls_that_exist():
    calls = [call_name(one, method.name) for one in DESCRIPTORS for method in unary_methods(one)]

    assert sorted(rights.CALLS) == sorted(SERVICES)
    for pattern in sum(rights.RETIRED_CALLS.values(), rights.STAFF_CALLS + rights.OUTSIDE_CALLS):
        assert any(rights.matches(call, [pattern]) for call in calls), pattern


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_may_call_every_service_that_its_code_connects_to(service):
    """One process does not check rights, so a missing one would first show in a cluster."""
    folder = Path(import_module(f"pisti_{service}").__file__).parent
    code = "".join(file.read_text() for file in folder.rglob("*.py"))
    names = re.findall(r"\.client\((?:interfaces\.)?(\w+Service)\)", code)
    names += ["TableService"] * ("client(Tables)" in code)

    called = {provider(interface) for interface in DESCRIPTORS if interface.__name__ in names}

    assert called <= set(rights.CALLS[service])
