"""`pisti audit` and `pisti rebuild`, as processes beside a running installation."""

import asyncio

import pytest

from pisti_platform.storage.sqlite import database_file
from pisti_wallet import schema
from tests.servers import slow_on_postgres
from tests.services.wallet.lounge import chips
from tests.support.processes import pisti

pytestmark = pytest.mark.lengthy


async def run(system, *arguments):
    url = system.postgres_url
    where = {"PISTI_DATABASE_URL": url} if url else {"PISTI_DATA": str(system.data)}
    return await asyncio.to_thread(pisti, *arguments, settings=where)


@slow_on_postgres
async def test_the_audit_names_a_broken_projection_and_a_rebuild_mends_it(system_on_either):
    system = system_on_either
    ada, can = await system.sign_up(), await system.sign_up()
    for player in (ada, can):
        await player.queue(lounge="kahvehane")
    await system.advance(1)
    for damage in (schema.purses.update().values(balance=1), schema.open_holds.delete()):
        await system.databases["wallet"].write(lambda work, s: work.execute(s), damage)

    audited = await run(system, "audit")
    assert audited.returncode == 1
    assert f"wallet: the purse of {ada.account_id} differs from its entries" in audited.stdout
    assert audited.stdout.endswith("Faults: 3.\n")

    rebuilt = await run(system, "rebuild", " Balances", "wallet.open-holds")
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert rebuilt.stdout == "wallet.balances: rebuilt\nwallet.open_holds: rebuilt\n"
    assert "2/2" in rebuilt.stderr
    assert await chips(system, ada) == (9_500, 500)

    audited = await run(system, "audit")
    assert (audited.returncode, audited.stdout.splitlines()[-1]) == (0, "All agree.")


async def test_a_damaged_file_is_named_without_a_traceback(system):
    await system.sign_up()
    await system.stop()
    file = database_file(system.data, "wallet")
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\xff"))
    for command in (["audit"], ["rebuild", "wallet"]):
        done = await run(system, *command)
        said = done.stdout + done.stderr
        assert done.returncode in (1, 2), said
        assert "wallet" in said
        assert "Traceback" not in said


def test_an_unknown_projection_is_refused_with_the_choices(tmp_path):
    unknown = pisti("rebuild", "chips", "--data", tmp_path)
    assert (unknown.returncode, "wallet.balances" in unknown.stderr) == (2, True)


def test_the_list_of_projections_needs_no_installation():
    listed = pisti("rebuild", "--list", "wallet").stdout.split()
    assert listed == ["wallet.balances", "wallet.open_holds", "wallet.bot_gains"]


def test_a_missing_folder_is_refused_and_not_made(tmp_path):
    for command in ("audit", "rebuild"):
        missing = pisti(command, "--data", tmp_path / "nowhere")
        assert (missing.returncode, "does not exist" in missing.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []
