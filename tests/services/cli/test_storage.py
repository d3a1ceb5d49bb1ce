"""`pisti backup`, `restore`, `dead-letters` and `keys`, on one process's data."""

import asyncio
import zipfile

from sqlalchemy import select
from typer.testing import CliRunner

from pisti_cli.main import app
from pisti_contracts.accounts_pb2 import AccountRegistered
from pisti_platform.storage import dead_letters, outbox
from pisti_platform.storage.schema import cursors
from tests.support.players import on_turn


async def pisti(*arguments, status=0):
    finished = await asyncio.to_thread(CliRunner().invoke, app, [*map(str, arguments)])
    assert finished.exit_code == status, (finished.output, finished.exception)
    return finished.output


async def test_a_restored_backup_has_the_match_the_chips_and_the_tokens(system, tmp_path):
    member = await system.sign_up()
    player, other = await on_turn(await system.table())
    await player.play()
    hand = (await other.state())["hand"]

    await pisti("backup", tmp_path / "saved.zip", "--data", system.data)
    await other.play()
    await system.stop()
    await pisti("restore", tmp_path / "saved.zip", "--data", tmp_path / "yeni klasör")
    system.data = tmp_path / "yeni klasör"
    await system.start()

    assert (await other.state())["hand"] == hand
    assert (await member.get("/v1/wallet"))["balance"] == 10_000
    assert await system.faults() == []
    assert (tmp_path / "saved.zip").stat().st_mode & 0o077 == 0


async def test_backups_taken_under_load_are_each_of_one_moment(system, tmp_path):
    """Files copied one after another would have consumers ahead of what they consume."""

    async def come_and_go():
        while True:
            await (await (await system.guest()).practice(dealt=False)).post("leave")

    load = [asyncio.create_task(come_and_go()) for _ in range(4)]
    for number in range(3):
        await pisti("backup", tmp_path / f"{number}.zip", "--data", system.data)
    for task in load:
        task.cancel()
    await asyncio.wait(load)

    for number in range(3):
        await pisti("restore", tmp_path / f"{number}.zip", "--data", tmp_path / str(number))
        assert "All agree" in await pisti("audit", "--data", tmp_path / str(number))


async def test_nothing_is_ever_written_over(system, tmp_path):
    await pisti("backup", tmp_path / "saved.zip", "--data", system.data)

    again = await pisti("backup", tmp_path / "saved.zip", "--data", system.data, status=2)
    over = await pisti("restore", tmp_path / "saved.zip", "--data", system.data, status=2)

    assert "exists" in again
    assert "is not empty" in over


async def test_a_backup_that_is_cut_short_or_strange_is_refused_whole(system, tmp_path):
    await pisti("backup", tmp_path / "saved.zip", "--data", system.data)
    whole = (tmp_path / "saved.zip").read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "more.zip").write_bytes(whole)
    with zipfile.ZipFile(tmp_path / "more.zip", "a") as more:
        more.writestr("../poker.sqlite3", "")
    with zipfile.ZipFile(tmp_path / "less.zip", "w") as less:
        less.writestr("format", "pisti-backup/1\n")

    refusals = {"cut": "no whole", "more": "newer release", "less": "wallet", "no": "No such"}
    for name, said in refusals.items():
        arguments = (tmp_path / f"{name}.zip", "--data", tmp_path / "new")
        assert said in await pisti("restore", *arguments, status=2)
        assert list((tmp_path / "new").iterdir()) == []


async def test_a_backup_needs_the_data_of_every_service(tmp_path):
    arguments = ("backup", tmp_path / "x", "--data", tmp_path)
    assert "no Pişti data" in await pisti(*arguments, status=2)
    await pisti("migrate", "--data", tmp_path)
    (tmp_path / "wallet.sqlite3").unlink()
    assert "lacks wallet.sqlite3" in await pisti(*arguments, status=2)


async def test_an_operator_lists_and_resends_dead_letters(system):
    await system.sign_up()
    await system.settle()
    published = await system.databases["accounts"].read(outbox.read_after, "accounts", {})
    [signed_up] = [one for one in published if one.type == AccountRegistered.DESCRIPTOR.full_name]
    wallet, data = system.databases["wallet"], ("--data", system.data)
    reader = await wallet.read(lambda t: t.execute(select(cursors.c.reader)).scalar())
    for name, record in [("accounts/0/1", signed_up.SerializeToString()), ("unreadable/f", b"?")]:
        await wallet.write(dead_letters.put, dead_letters.Letter(reader, name, record, "Oops()", 0))

    assert "AccountRegistered'  Oops()" in await pisti("dead-letters", "list", *data)
    await pisti("dead-letters", "discard", f"{reader}/accounts/0/1", *data, status=2)
    await pisti("dead-letters", "resend", "kitchen", *data, status=2)
    assert "again: 1." in await pisti("dead-letters", "resend", reader.upper(), *data)
    assert "Dropped: 1." in await pisti("dead-letters", "discard", "all", *data)
    await system.advance(5)

    assert "no dead letters" in await pisti("dead-letters", "list", *data)
    assert await system.faults() == []


async def test_keys_are_private_and_kept_and_rights_must_exist(tmp_path):
    await pisti("keys", tmp_path)
    first = {file.name: file.read_text() for file in tmp_path.glob("*.key")}

    await pisti("keys", tmp_path, "--add", "Store", "--may", "WalletService/Grant")
    refused = await pisti("keys", tmp_path, "--add", "okey", "--may", "Wallet/Mint", status=2)

    assert first.items() < {file.name: file.read_text() for file in tmp_path.glob("*.key")}.items()
    assert (tmp_path / "callers").read_text().endswith(" WalletService/Grant\n")
    assert "'Wallet/Mint' is no call" in refused
    assert all(file.stat().st_mode & 0o077 == 0 for file in tmp_path.iterdir())
