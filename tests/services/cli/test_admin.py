"""The commands of `pisti admin`, against a server in this process."""

import asyncio
import json
import re

import pytest
from typer.testing import CliRunner

from pisti_cli.admin import announcements, commands
from pisti_integrity.flags import store as flags
from tests.services.integrity.office import (
    PASSWORD,
    abandoned_practice,
    app_code,
    forfeited_match,
    stop,
)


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
    assert "not VIP, as that time" in await admin("vip", "Zeynep", "--until", "2020-01-01")
    assert "--until: must be no later than 2126-" in await admin(
        "vip", "Zeynep", "--until", "2999-01-01", status=1
    )
    await admin("vip", "Zeynep", "--until", "2027-01-01")
    assert "balance 10,250" in await admin("grant", "Zeynep", 250, "--key", "k")
    assert "welcome" in await admin("statement", "Zeynep")
    assert "Took back 250 of 250" in await admin("reverse", "Zeynep", "--line", 2)
    assert "already reversed" in await admin("reverse", "Zeynep", "--key", "k")
    assert "either --line or --key" in await admin("reverse", "Zeynep", status=2)
    assert "balance 10,000  of line 2" in await admin("statement", "Zeynep")
    assert "Pardoned" in await admin("pardon", "Zeynep")
    assert json.loads(await admin("player", "Zeynep", "--json"))["account"]["vip"]
    assert "(account_not_found)" in await admin("player", "Kimse\udcff", status=1)
    assert "(match_not_found)" in await admin("case", "../members", status=1)
    assert "root  grant" in await admin("trail", "--subject", player.account_id)


async def test_an_admin_gets_a_player_back_in(system, admin):
    await system.sign_up(username="Zeynep")

    link, note = (await admin("password-reset", "zeynep")).splitlines()

    assert link.startswith(f"{system.url}/reset#")
    assert note == "Give it to Zeynep alone. It works once, until 2026-03-05 12:00."
    owner = await system.visitor().post("/v1/password-resets/preview", code=link)
    assert owner["username"] == "Zeynep"
    assert "Withdrawn" in await admin("password-reset", "zeynep", "--withdraw")
    assert "has no link" in await admin("password-reset", "zeynep", "--withdraw")


async def test_a_request_to_support_is_read_and_answered(system, admin):
    player = await system.sign_up(username="Zeynep")
    await player.post("/v1/support-requests", text="Çiplerim\n#2 nerede?")

    assert r"#1  2026-03-04 12:00  Zeynep  Çiplerim\n#2 nerede?" in await admin("support", "list")
    assert "root answered: Burada" in await admin("support", "answer", "#1", "Burada")
    assert "answered it already" in await admin("support", "answer", 1, "Şurada", status=1)
    assert "No requests." in await admin("support", "list")
    assert "Burada" in await admin("support", "list", "--player", "zeynep")


async def test_an_admin_reads_yesterdays_figures_and_lists_the_players(system, admin, tmp_path):
    await forfeited_match(system)
    await system.sign_up(username="Şükrü")
    await system.jump(86_400)
    await admin("sign-in", "root", "--url", system.url)

    printed = " ".join((await admin("figures", "yesterday")).split())
    assert "2026-03-04 3 3 0 2 1 30,000 1,000" in printed
    assert "house:welcome 30,000 0 -30,000 Chips in the game: 29,000" in printed
    assert len(json.loads(await admin("figures", "--days", 7, "--json"))["days"]) == 7
    await admin("figures", "--csv", tmp_path / "chips.csv", "--table", "chips")
    assert "2026-03-04,house:bots,0,1000,1000" in (tmp_path / "chips.csv").read_text()
    assert "--from" in await admin("figures", "--from", "2027-01-01", status=1)
    assert "give one day" in await admin("figures", "today", "--days", 2, status=2)
    assert "Şükrü" in await admin("players", "SUK")
    assert "3 in all" in await admin("players", "--limit", 1)
    assert "No players" in await admin("players", "--group", "banned")


async def test_an_admin_announces_and_writes_to_a_player(system, admin):
    await system.sign_up(username="Zeynep")

    made = await admin("announce", "--tr", "Selam", "--en", "Hi\nall", "--until", "2026-03-05")
    assert "shown      root  until 2026-03-05 00:00  “Selam”  “Hi\\nall”" in made
    assert "withdrawn" in await admin("announcements", "withdraw", made.split()[0].upper())
    assert "“Çay hazır”" in await admin("announce", "-", typed="\ufeffÇay hazır\r")
    assert (await admin("announcements", "list")).count("root") == 2
    assert "is empty" in await admin("announce", status=1)
    assert "--until: must be" in await admin("announce", "x", "--until", "2020-01-01", status=1)
    assert "unread  “Merhaba”" in await admin("message", "zeynep", "Merhaba")
    assert "“Merhaba”" in await admin("messages", "Zeynep")


async def test_an_admin_waits_for_the_last_match_to_end(system, admin, monkeypatch):
    people, loop = await system.table(), asyncio.get_running_loop()

    def let_one_leave(_):
        for step in (people.pop().post("leave"), system.settle()):
            asyncio.run_coroutine_threadsafe(step, loop).result()

    monkeypatch.setattr(announcements, "sleep", let_one_leave)
    assert "maintenance is off" in await admin("maintenance", "status", "--wait", status=1)
    began, *counts = (await admin("maintenance", "on", "Upgrade", "--wait")).splitlines()

    assert began == "Maintenance is on since 2026-03-04 12:00.  “Upgrade”"
    assert [one.split(".")[0] for one in counts] == ["Running matches: 1", "Running matches: 0"]
    assert json.loads(await admin("maintenance", "off", "--json"))["maintenance"] is None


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
    assert "abuse  warned" in await admin("player", rude.account_id)
    assert "upheld by root" in await admin("reviews", "list", "--player", rude.account_id)
    assert "root  decide_review" in await admin("trail", "--player", rude.account_id)
    await stop(system, "chat")
    await admin("sign-in", "root", "--url", system.url)
    assert "chat service is not answering" in await admin("player", rude.account_id)
    assert "chip_dumping" in await admin("flags", "list", "--player", rude.account_id)
    assert (await admin("flags", "show", 1)).replace("\n", "").isprintable()
    assert "confirmed by root" in await admin("flags", "confirm", 1)
    assert "(flag_decided)" in await admin("flags", "dismiss", 1, status=1)


async def test_an_admin_invites_players_to_a_tournament_by_name_and_by_link(system, admin):
    await system.sign_up(username="Işıl")
    can = await system.sign_up()
    terms = ("--format", "round_robin", "--starts", "2026-03-05 21:00")
    line = await admin("tournaments", "create", *terms, "--invited-only", "--no-guests")
    cup = line.split()[0]
    assert "(invited only)  (no guests)" in line

    assert "Kimse" in await admin("tournaments", "invite", cup, "ışıl,Kimse", status=1)
    invitation_id, *shown = (await admin("tournaments", "invite", cup, "ışıl")).split()
    assert shown == ["invited", "Işıl"]
    assert await admin("tournaments", "uninvite", cup, invitation_id) == "Nobody is invited.\n"

    link = await admin("tournaments", "link", cup)
    assert link == await admin("tournaments", "link", cup)
    await can.post(f"/v1/tournaments/{cup}/invitation", link_code=link)
    assert "invited" in await admin("tournaments", "invitees", cup)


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


async def test_a_second_factor_is_required_set_up_asked_for_and_removed(system, admin):
    sign_in = ("sign-in", "root", "--url", system.url)
    await admin("second-factor", "require")
    assert "second-factor set-up" in await admin("disputes", status=1)
    assert "second-factor set-up" in await admin(*sign_in)

    mistyped = await admin("second-factor", "set-up", typed=f"{PASSWORD}\nwrong", status=1)
    secret, now_ms = re.search("[A-Z2-7]{32}", mistyped)[0], system.clock.now_ms()
    before, now, after = (app_code(secret, now_ms + off) for off in (-30_000, 0, 30_000))
    await admin("second-factor", "confirm", before)

    assert "(second_factor_needed)" in await admin(*sign_in, status=1)
    await admin(*sign_in, typed=f"{PASSWORD}\n{now}")
    assert await admin("whoami") == "root  admin  second factor\n"
    await admin("second-factor", "require", "--off")
    await admin("staff", "update", "root", "--require-second-factor")
    assert "set up another" in await admin("second-factor", "remove", typed=f"{PASSWORD}\n{after}")
