"""The commands of `pisti admin`, against a server in this process."""

import asyncio
import json

import pytest
from typer.testing import CliRunner

from pisti_cli.admin import commands
from pisti_integrity.flags import store as flags
from tests.services.integrity.office import PASSWORD, abandoned_practice, forfeited_match, stop


@pytest.fixture
async def admin(system, tmp_path):
    environment = {"PISTI_STAFF_SESSION_FILE": str(tmp_path / "session.json")}

    async def run(*arguments, typed=PASSWORD, status=0):
        done = await asyncio.to_thread(
            CliRunner().invoke,
            commands.app,
            list(map(str, arguments)),
            input=f"{typed}\n",
            env=environment,
            catch_exceptions=False,
        )
        assert done.exit_code == status, done.output
        return done.output

    assert "not signed in" in await run("disputes", status=2)
    await run("create-admin", "root", "--data", system.data)
    await run("sign-in", "root", "--url", system.url)
    return run


async def test_an_admin_looks_after_a_player(system, admin):
    player = await abandoned_practice(system, await system.sign_up(username="Zeynep"))

    assert f"{player.table_id}  2026-03-04 12:00  practice" in await admin("find", "zeynep")
    assert "for good  “şike”" in await admin("ban", "Zeynep", "--reason", "şike")
    assert "not banned" in await admin("unban", "Zeynep")
    assert "VIP until 2027-01-01 00:00" in await admin("vip", "Zeynep", "--until", "2027-01-01")
    assert "balance 10,250" in await admin("grant", "Zeynep", 250, "--key", "k")
    assert "welcome" in await admin("statement", "Zeynep")
    assert "Pardoned" in await admin("pardon", "Zeynep")
    assert json.loads(await admin("player", "Zeynep", "--json"))["account"]["vip"]
    assert "(account_not_found)" in await admin("player", "Kimse\udcff", status=1)
    assert "(match_not_found)" in await admin("case", "../members", status=1)
    assert "root  grant" in await admin("trail", "--subject", player.account_id)


async def test_a_dispute_is_settled_with_table_and_accounts_stopped(system, admin, tmp_path):
    _, (player, _) = await forfeited_match(system)
    table_id, account_id = player.table_id, player.account_id
    await player.post("/v1/disputes", table_id=table_id, text="Çiplerim gitti")
    await stop(system, "table", "accounts")
    await admin("sign-in", "root", "--url", system.url)

    assert "players are shown by id" in await admin("disputes")
    assert table_id in await admin("find", account_id)
    assert "give an id" in await admin("find", "Zeynep", status=1)
    assert "Every deck follows from the seeds" in await admin("case", table_id)
    assert "Seat 1 holds:" in await admin("view", table_id, 7, "--seat", 1)
    await admin("export", table_id, "--output", tmp_path / "case.json")
    assert json.loads((tmp_path / "case.json").read_bytes())["record"]["hands"]
    assert "500 chips, paid" in await admin("refund", table_id, account_id.upper())
    assert "balance 10,000" in await admin("statement", account_id)
    assert "Voided" in await admin("void", table_id, "--reason", "x", "--despite-refunds")
    assert "root: “Oldu”" in await admin("answer", 1, "Oldu")


async def test_a_moderator_works_through_reviews_and_flags(system, admin):
    rude, offended = await system.table()
    await offended.post("reports", seat=0, reason="abuse", note="çok kaba")
    evidence = {"note": "\x1b[2J\x9b"}
    await system.databases["integrity"].write(
        flags.raise_flag, "chip_dumping", [rude.account_id], evidence, 0
    )

    assert "“çok kaba”" in await admin("reviews", "list")
    assert "Upheld" in await admin("reviews", "uphold", "#1")
    assert "chip_dumping" in await admin("flags", "list", "--player", rude.account_id)
    assert (await admin("flags", "show", 1)).replace("\n", "").isprintable()
    assert "confirmed by root" in await admin("flags", "confirm", 1)
    assert "(flag_decided)" in await admin("flags", "dismiss", 1, status=1)


async def test_the_same_command_makes_one_tournament_until_it_is_cancelled(admin):
    create = ("tournaments", "create", "--format", "knockout", "--starts", "2026-03-05 21:00")

    line = await admin(*create, "--prizes", "5000,2500")

    assert "2026-03-05 21:00  knockout" in line
    assert await admin(*create, "--prizes", "5000,2500") == line
    assert line in await admin("tournaments", "list")
    assert "cancelled" in await admin("tournaments", "cancel", line.split()[0])
    assert "new --key" in await admin(*create, "--prizes", "5000,2500", status=1)
    assert "is no time" in await admin(*create, "--check-in", "yarın", status=2)
    assert "whole numbers of chips" in await admin(*create, "--prizes", "1.5", status=2)
    assert "--ends: must be given" in await admin(*create, "--format", "points", status=1)
    assert "no such tournament" in await admin("tournaments", "cancel", "nonsense", status=1)
    assert await admin("tournaments", "list", "--past") != "No tournaments.\n"


async def test_staff_are_added_and_a_locked_out_admin_is_let_back_in(system, admin):
    await admin("staff", "add", "mehmet", "--role", "support")
    await admin("staff", "update", "mehmet", "--disable")
    assert await admin("staff", "list") == "mehmet  support  disabled\nroot  admin\n"
    root_id = json.loads(await admin("whoami", "--json"))["staff_id"]
    assert f"{root_id}  root  admin" in await admin("staff", "list", "--ids")
    await admin("password", typed=f"{PASSWORD}\nunutulacak bir parola")
    await admin("sign-out")
    assert "(wrong_credentials)" in await admin("sign-in", "root", "--url", system.url, status=1)

    await admin("create-admin", "root", "--data", system.data, status=1)
    await admin("create-admin", "root", "--data", system.data, "--reset")
    await admin("sign-in", "root", "--url", system.url)

    assert await admin("whoami") == "root  admin\n"
    await system.stop()
    assert "cannot reach" in await admin("whoami", status=2)
